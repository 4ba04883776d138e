#include "plan/modules.hpp"

namespace ompiup::plan {
namespace {

std::string filled_in(const Plan& plan, const std::string& path) {
  const auto compiler = fmt::format("{}{}", plan.build.cc.family.empty() ? "cc" : plan.build.cc.family,
                                    plan.build.cc.version.numbers()[0]);
  return replace_all(replace_all(replace_all(path, "{name}", plan.name), "{version}", plan.version.text()),
                     "{toolchain}", plan.toolchain.empty() ? compiler : plan.toolchain);
}

} // namespace

void plan_modules(Plan& plan, const profile::ModuleSettings& settings, const Strings& loaded_modules,
                  const recipe::EnvironmentRecipe& recipe) {

  auto& modules = plan.modules;
  modules.lua = settings.lua;
  modules.tcl = settings.tcl;
  // What stands up to {toolchain} in `{toolchain}/openmpi/{version}` is a directory for MODULEPATH.
  const auto levels = Pattern(R"((.*\{toolchain\}[^/]*)/(.+/.+))").parse(settings.path);
  modules.hierarchical = levels.has_value();
  modules.directory = levels ? settings.directory / filled_in(plan, levels->front()) : settings.directory;
  modules.name = filled_in(plan, levels ? levels->back() : settings.path);
  modules.load = loaded_modules;
  for (const auto& directory : settings.extend_modulepath) {
    modules.extend_modulepath.push_back(filled_in(plan, directory));
  }
  modules.family = settings.family;
  for (const auto& variable : settings.environment) {
    std::erase_if(modules.variables, [&](const Variable& each) { return each.name == variable.first; });
    const auto& name = variable.first;
    const bool is_search_path = find_named(recipe.module_paths, name) != nullptr;
    if (variable.second) {
      auto& list = is_search_path ? modules.paths : modules.variables;
      list.push_back({.name = name, .value = *variable.second, .why = "set by the profile", .from_user = true});
    } else if (is_search_path || find_named(recipe.module_variables, name) != nullptr) {
      modules.left_out.push_back(name);
    }
  }
}

} // namespace ompiup::plan
