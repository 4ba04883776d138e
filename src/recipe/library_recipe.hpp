#pragma once

#include "recipe/fix_recipe.hpp"
#include "recipe/release_recipe.hpp"
#include "recipe/tree_recipe.hpp"

namespace ompiup::recipe {

// Some releases of a library work only with some versions of one that it uses.
struct VersionDemand {
  VersionRange releases;
  VersionRange versions;
};

// Another feature that a library is built with, or without.
struct LibraryUse {
  std::string feature;
  std::string option;    // empty where its configure finds that by itself
  bool required = false; // so both it and Open MPI must have the same copy
  std::vector<VersionDemand> demands;
  bool whenever_present = false; // else only if Open MPI is built with it
  std::string plugin;            // that it gives the library
  std::string follows;           // what else `detect` finds, whose upgrade calls for a new build
};

// How to build a feature's library.
struct LibraryRecipe {
  std::string name;
  std::string url;
  std::string file;                // what mirrors call its archive, where the URL ends in a name that says too little
  bool pinned_per_release = false; // since the version to choose depends on the release of Open MPI
  Strings configure;
  std::vector<Fix> fixes; // their conditions' release is the library's own
  std::vector<LibraryUse> uses;
  Strings check;            // a program of the library, with its arguments, that must succeed
  std::string test_program; // in C, for a library that has no program
  Strings test_flags;
  std::map<std::string, Pattern> configured_for; // by fabric: what configure says if the library can drive it
  BuildNeeds needs;
  std::map<Version, std::string> checksums;
  std::map<std::string, Repack> repacks;
};

// Each comes after those that it uses. Throws if some use each other.
std::vector<LibraryRecipe> in_order_of_use(const std::vector<LibraryRecipe>& libraries);

// Throws unless the recipe pins that version.
Version known_library_version(const LibraryRecipe& recipe, const Version& version);

void from_node(const yaml::Node& node, LibraryRecipe& recipe);

} // namespace ompiup::recipe
