#pragma once

#include "yaml/node.hpp"

namespace ompiup::recipe {

struct ModuleDirectories {
  std::string lua;
  std::string tcl;
};

struct SpackVariant {
  std::string name; // of the feature
  std::string list; // the variant of several values that `on` is one of
  std::string on;
  std::string off;
  VersionRange releases;
  std::string with; // another feature, without which Spack does not know this one
};

// recipes/export.yaml explains each key.
struct ExportRecipe {
  std::map<std::string, std::string> processor_features; // by macro
  Strings optional_files;
  std::map<std::string, Strings> needed_packages; // these two by the kind of package
  std::map<std::string, ModuleDirectories> module_directories;
  std::vector<SpackVariant> spack_variants;
};

void from_node(const yaml::Node& node, ExportRecipe& recipe);

} // namespace ompiup::recipe
