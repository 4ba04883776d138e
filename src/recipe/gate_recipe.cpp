#include "recipe/gate_recipe.hpp"

namespace ompiup::recipe {

bool TreeCondition::holds(const Version& release, const std::string& info_output) const {
  return releases.contains(release) && (!output || output->found_in(info_output)) &&
         (!unless || !unless->found_in(info_output));
}

void from_node(const yaml::Node& node, Omission& omission) {
  node.read({{"releases", omission.when.releases},
             {"output", omission.when.output},
             {"unless", omission.when.unless},
             {"case", omission.only_case},
             {"why", omission.why}});
  if (omission.why.empty()) {
    node.fail("what is left out needs a `why`", "add the missing key");
  }
}

void from_node(const yaml::Node& node, JobVariables& variables) {
  node.read({{"releases", variables.when.releases},
             {"output", variables.when.output},
             {"unless", variables.when.unless},
             {"set", variables.set}});
}

void from_node(const yaml::Node& node, CheckRecipe& check) {
  node.read({{"name", check.name},
             {"settings", check.settings},
             {"left_out", check.left_out},
             {"variables", check.variables}});
}

void from_node(const yaml::Node& node, GateRecipe& recipe) {
  node.read({{"needs", recipe.needs},
             {"settings", recipe.settings},
             {"variables", recipe.variables},
             {"checks", recipe.checks}});
}

} // namespace ompiup::recipe
