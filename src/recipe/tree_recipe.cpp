#include "recipe/tree_recipe.hpp"

namespace ompiup::recipe {

void from_node(const yaml::Node& node, BuildNeeds& needs) {
  node.read({{"releases", needs.releases},
             {"tools", needs.tools},
             {"autogen_tools", needs.autogen_tools},
             {"configure_steps", needs.configure_steps},
             {"make_steps", needs.make_steps},
             {"install_steps", needs.install_steps},
             {"scratch", needs.scratch_megabytes},
             {"installed", needs.installed_megabytes}});
}

void from_node(const yaml::Node& node, AutoconfRule& rule) {
  node.read({{"releases", rule.releases}, {"versions", rule.versions}});
}

void from_node(const yaml::Node& node, LeftoverRecipe& recipe) {
  node.read({{"own_projects", recipe.own_projects},
             {"own_libraries", recipe.own_libraries},
             {"support_libraries", recipe.support_libraries},
             {"own_extras", recipe.own_extras},
             {"version_symbols", recipe.version_symbols},
             {"own_symbols", recipe.own_symbols},
             {"library_releases", recipe.library_releases},
             {"unreleased_components", recipe.unreleased_components},
             {"bundling_releases", recipe.bundling_releases},
             {"bundled_libraries", recipe.bundled_libraries},
             {"plugin_hosts", recipe.plugin_hosts},
             {"built_marker", recipe.built_marker},
             {"install_seconds", recipe.install_seconds}});
}

void from_node(const yaml::Node& node, TreeRecipe& recipe) {
  node.read({{"builds", recipe.builds},
             {"autogen_tools", recipe.autogen_tools},
             {"autoconf", recipe.autoconf},
             {"plugin_directories", recipe.plugin_directories},
             {"plugin_names", recipe.plugin_names},
             {"libraries", recipe.libraries},
             {"bundled_directories", recipe.bundled_directories},
             {"bundled_files", recipe.bundled_files},
             {"programs", recipe.programs},
             {"library_extras", recipe.library_extras},
             {"top_level", recipe.top_level},
             {"other_files", recipe.other_files},
             {"leftovers", recipe.leftovers}});
}

BuildNeeds TreeRecipe::needs_of(const Version& release) const {
  BuildNeeds chosen;
  for (const auto& needs : builds) {
    if (needs.releases.contains(release)) {
      chosen = needs;
    }
  }
  if (chosen.autogen_tools.empty()) {
    chosen.autogen_tools = autogen_tools;
  }
  for (const auto& rule : autoconf) {
    if (rule.releases.contains(release)) {
      chosen.autoconf = rule.versions;
    }
  }
  return chosen;
}

} // namespace ompiup::recipe
