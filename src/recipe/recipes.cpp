#include "recipe/recipes.hpp"

#include "base/error.hpp"

namespace ompiup::recipe {

void from_node(const yaml::Node& node, Rule& rule) {
  node.read({{"id", rule.id},
             {"when", rule.when},
             {"why", rule.why},
             {"configure", rule.configure},
             {"cflags", rule.cflags},
             {"ldflags", rule.ldflags},
             {"last_flags", rule.last_flags},
             {"exclude", rule.exclude},
             {"mca", rule.mca},
             {"module_env", rule.module_env},
             {"srun", rule.srun},
             {"severity", rule.severity},
             {"fix", rule.fix},
             {"doctor", rule.doctor},
             {"symptom", rule.symptom}});
  if (rule.id.empty() || rule.why.empty()) {
    node.fail("a rule needs `id` and `why`", "add the missing key");
  }
}

void from_node(const yaml::Node& node, CompilerFamily& family) {
  node.read({{"name", family.name},
             {"cc", family.cc},
             {"cxx", family.cxx},
             {"fc", family.fc},
             {"version", family.version},
             {"runtime", family.runtime}});
}

Recipes Recipes::load(const Assets& assets) {
  const auto read = [&](const char* stem, auto& target) {
    const auto asset = assets.get(fmt::format("recipes/{}.yaml", stem));
    from_node(yaml::Node::parse(asset.text, asset.label), target);
  };
  Recipes recipes;
  read("releases", recipes.releases);
  read("features", recipes.features);
  read("fabrics", recipes.fabrics);
  read("libraries", recipes.libraries);
  read("rules", recipes.rules);
  read("compilers", recipes.compilers);
  read("options", recipes.options);
  read("components", recipes.components.releases);
  read("parameters", recipes.parameters);
  read("environment", recipes.environment);
  read("tree", recipes.tree);
  read("speed", recipes.speed);
  return recipes;
}

const FeatureRecipe& Recipes::feature(const std::string& name) const {
  const auto* found = find_named(features, name);
  if (found == nullptr) {
    const auto names = names_of(features);
    throw Error(ExitCode::usage, "unknown-feature", fmt::format("unknown feature `{}`", name),
                suggest(name, names, "the features are " + join(names, ", ")));
  }
  return *found;
}

} // namespace ompiup::recipe
