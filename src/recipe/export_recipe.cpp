#include "recipe/export_recipe.hpp"

namespace ompiup::recipe {

void from_node(const yaml::Node& node, ModuleDirectories& directories) {
  node.read({{"lua", directories.lua}, {"tcl", directories.tcl}});
}

void from_node(const yaml::Node& node, SpackVariant& variant) {
  node.read({{"name", variant.name},
             {"list", variant.list},
             {"on", variant.on},
             {"off", variant.off},
             {"releases", variant.releases},
             {"with", variant.with}});
}

void from_node(const yaml::Node& node, ExportRecipe& recipe) {
  node.read({{"processor_features", recipe.processor_features},
             {"optional_files", recipe.optional_files},
             {"needed_packages", recipe.needed_packages},
             {"module_directories", recipe.module_directories},
             {"spack_variants", recipe.spack_variants}});
}

} // namespace ompiup::recipe
