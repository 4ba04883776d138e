#include "recipe/environment_recipe.hpp"

namespace ompiup::recipe {

void from_node(const yaml::Node& node, Relocation& relocation) {
  node.read({{"releases", relocation.releases}, {"if", relocation.if_file}, {"set", relocation.set}});
}

void from_node(const yaml::Node& node, LaunchRule& rule) {
  node.read(
      {{"releases", rule.releases}, {"as_root", rule.as_root}, {"daemon", rule.daemon}, {"arguments", rule.arguments}});
}

void from_node(const yaml::Node& node, VariableTemplate& variable) {
  node.read({{"name", variable.name}, {"value", variable.value}});
}

void from_node(const yaml::Node& node, ReportRecipe& recipe) {
  node.read({{"logs", recipe.logs},
             {"variables", recipe.variables},
             {"secret_names", recipe.secret_names},
             {"run_variables", recipe.run_variables},
             {"crash", recipe.crash},
             {"trouble", recipe.trouble},
             {"success", recipe.success}});
}

void from_node(const yaml::Node& node, EnvironmentRecipe& recipe) {
  std::vector<Strings> scrub_groups;
  node.read({{"scrub", scrub_groups},
             {"mention", recipe.mention},
             {"search_paths", recipe.search_paths},
             {"other_mpi", recipe.other_mpi},
             {"wrapper_compilers", recipe.wrapper_compilers},
             {"misleading", recipe.misleading},
             {"relocation", recipe.relocation},
             {"report", recipe.report},
             {"launch", recipe.launch},
             {"spread", recipe.spread},
             {"launch_agents", recipe.launch_agents},
             {"selection_variables", recipe.selection_variables},
             {"selection", recipe.selection},
             {"lanes", recipe.lanes},
             {"provider", recipe.provider},
             {"selection_noise", recipe.selection_noise},
             {"optional_libraries", recipe.optional_libraries},
             {"module_paths", recipe.module_paths},
             {"module_variables", recipe.module_variables}});
  for (const auto& group : scrub_groups) {
    append(recipe.scrub, group);
  }
}

} // namespace ompiup::recipe
