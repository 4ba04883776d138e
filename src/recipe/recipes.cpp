#include "recipe/recipes.hpp"

#include "base/error.hpp"
#include "recipe/overlay.hpp"
#include "recipe/recipe_files.hpp"

namespace ompiup::recipe {

void from_node(const yaml::Node& node, Rule& rule) {
  node.read({{"id", rule.id},
             {"when", rule.when},
             {"why", rule.why},
             {"revision", rule.revision},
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
  if (family.name.empty()) {
    node.fail("a compiler family needs a `name`", "add the missing key");
  }
}

namespace {

// Calls `visit` with each name that an entry of `list` gives under `key`, and with the name of that entry.
void each_reference(const yaml::Node& list, const std::string& key,
                    const std::function<void(const std::string&, const yaml::Node&)>& visit) {
  for (const auto& entry : list.items()) {
    const auto keys = entry.entries();
    if (const auto* names = find_named(keys, key)) {
      for (const auto& name : names->value.items()) {
        visit(id_of(entry), name);
      }
    }
  }
}

bool needs_feature(const Recipes& recipes, const std::string& start, const std::string& sought) {
  Strings reached{start};
  for (std::size_t i = 0; i < reached.size(); ++i) {
    if (const auto* feature = find_named(recipes.features, reached[i])) {
      for (const auto& name : feature->needs) {
        append_unique(reached, name);
      }
    }
  }
  return contains(reached, sought);
}

void check_references(Recipes& recipes, const yaml::Node& features, const yaml::Node& fabrics) {
  each_reference(features, "needs", [&](const std::string& feature, const yaml::Node& needed) {
    yaml::located(needed, [&] { recipes.feature(needed.text()); });
    if (needs_feature(recipes, needed.text(), feature)) {
      needed.fail(fmt::format("`{}` needs itself, through `{}`", feature, needed.text()),
                  "remove one `needs` of the loop");
    }
  });
  each_reference(fabrics, "via", [&](const std::string&, const yaml::Node& feature) {
    if (!feature.file().starts_with("built-in")) {
      yaml::located(feature, [&] { recipes.feature(feature.text()); });
    }
  });
  // A feature that the site has switched off drives no fabric.
  for (auto& fabric : recipes.fabrics) {
    std::erase_if(fabric.via, [&](const std::string& name) { return find_named(recipes.features, name) == nullptr; });
  }
}

} // namespace

Recipes Recipes::load(const Assets& assets, Scope scope) {
  const RecipeFiles files(assets);
  const auto read = [&](const char* name, auto& target) {
    auto node = files.read(name);
    from_node(node, target);
    return node;
  };
  Recipes recipes;
  const auto read_list = [&](const char* name, auto& target) {
    auto node = read(name, target);
    if (target.empty()) {
      node.fail("this recipe has no entry", "list one, or delete the file to use the built-in one");
    }
    return node;
  };
  const auto features = read_list("features", recipes.features);
  const auto fabrics = read_list("fabrics", recipes.fabrics);
  check_references(recipes, features, fabrics);
  const auto libraries = read("libraries", recipes.libraries);
  yaml::located(libraries, [&] { recipes.libraries = in_order_of_use(recipes.libraries); });
  read("fixes", recipes.fixes);
  read("environment", recipes.environment);
  if (scope == Scope::to_use) {
    return recipes;
  }
  read("releases", recipes.releases);
  read("rules", recipes.rules);
  read("problems", recipes.problems);
  read_list("compilers", recipes.compilers);
  read("options", recipes.options);
  read("components", recipes.components.releases);
  read("parameters", recipes.parameters);
  read("gate", recipes.gate);
  read("tree", recipes.tree);
  read("speed", recipes.speed);
  read("export", recipes.exports);
  recipes.findings = files.doubtful_replacements();
  return recipes;
}

int Recipes::newest_revision() const {
  int newest = 1;
  for (const auto& rule : rules) {
    newest = std::max(newest, rule.revision);
  }
  for (const auto& fix : fixes) {
    newest = std::max(newest, fix.revision);
  }
  return newest;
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
