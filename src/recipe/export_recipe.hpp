#pragma once

#include "yaml/node.hpp"

namespace ompiup::recipe {

struct ModuleDirectories {
  std::string lua;
  std::string tcl;
};

// recipes/export.yaml explains each key.
struct ExportRecipe {
  std::map<std::string, std::string> processor_features; // by macro
  Strings optional_files;
  std::map<std::string, Strings> needed_packages; // these two by the kind of package
  std::map<std::string, ModuleDirectories> module_directories;
};

void from_node(const yaml::Node& node, ExportRecipe& recipe);

} // namespace ompiup::recipe
