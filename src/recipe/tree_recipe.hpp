#pragma once

#include "yaml/node.hpp"

namespace ompiup::recipe {

struct BuildNeeds {
  VersionRange releases;
  Strings tools;
  Strings autogen_tools;
  VersionRange autoconf; // the versions that can make its configure script
  int configure_steps = 0;
  int make_steps = 0;
  int install_steps = 0;
  int scratch_megabytes = 0;
  int installed_megabytes = 0;
};

struct AutoconfRule {
  VersionRange releases;
  VersionRange versions;
};

// What `purge` goes by. recipes/tree.yaml explains each key.
struct LeftoverRecipe {
  Strings own_projects;
  Strings own_libraries;
  Strings support_libraries;
  Strings own_extras;
  Strings version_symbols;
  Strings own_symbols;
  std::map<std::string, VersionRange> library_releases;
  Strings unreleased_components;
  VersionRange bundling_releases;
  Strings bundled_libraries;
  std::map<std::string, Strings> plugin_hosts;
  std::string built_marker;
  int install_seconds = 0;
};

struct TreeRecipe {
  std::vector<BuildNeeds> builds;
  Strings autogen_tools;
  std::vector<AutoconfRule> autoconf;
  Strings plugin_directories;
  Strings plugin_names;
  Strings libraries;
  std::map<std::string, std::string> bundled_directories;
  Strings bundled_files;
  Strings programs;
  Strings library_extras;
  Strings top_level;
  Strings other_files;
  LeftoverRecipe leftovers;

  BuildNeeds needs_of(const Version& release) const;
};

void from_node(const yaml::Node& node, BuildNeeds& needs);
void from_node(const yaml::Node& node, TreeRecipe& recipe);

} // namespace ompiup::recipe
