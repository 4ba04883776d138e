#pragma once

#include "recipe/release_recipe.hpp"
#include "recipe/tree_recipe.hpp"

namespace ompiup::recipe {

// Another feature that a library is built with, or without.
struct LibraryUse {
  std::string feature;
  std::string option;
  bool whenever_present = false; // else only if Open MPI is built with it
  std::string plugin;            // that it gives the library
  std::string follows;           // what else `detect` finds, whose upgrade calls for a new build
};

// How to build a feature's library.
struct LibraryRecipe {
  std::string name;
  std::string url;
  Strings configure;
  std::vector<LibraryUse> uses;
  Strings check; // a program of the library, with its arguments, that must succeed
  BuildNeeds needs;
  std::map<Version, std::string> checksums;
  std::map<std::string, Repack> repacks;
};

// Throws unless the recipe pins that version.
Version known_library_version(const LibraryRecipe& recipe, const Version& version);

void from_node(const yaml::Node& node, LibraryRecipe& recipe);

} // namespace ompiup::recipe
