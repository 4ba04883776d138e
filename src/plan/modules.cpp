#include "plan/modules.hpp"

namespace ompiup::plan {
namespace {

// `${name}` is a shell's, and stays as it is.
std::string filled_in(const Plan& plan, const std::string& text) {
  static const Pattern k_placeholder(R"(\$?\{(prefix|name|version|toolchain)\})");
  const auto compiler = fmt::format("{}{}", plan.build.cc.family.empty() ? "cc" : plan.build.cc.family,
                                    plan.build.cc.version.numbers()[0]);
  const std::map<std::string_view, std::string> values{
      {"prefix", plan.prefix.string()},
      {"name", plan.name},
      {"version", plan.version.text()},
      {"toolchain", plan.toolchain.empty() ? compiler : plan.toolchain}};
  std::string filled;
  std::string_view rest = text;
  while (const auto match = k_placeholder.search(rest)) {
    const bool is_of_shell = rest[match->begin] == '$';
    filled += rest.substr(0, is_of_shell ? match->end : match->begin);
    filled += is_of_shell ? "" : values.at(match->group);
    rest.remove_prefix(match->end);
  }
  return filled.append(rest);
}

Variable profile_variable(const Plan& plan, const std::string& name, const std::string& value) {
  return {.name = name, .value = filled_in(plan, value), .why = "set by the profile", .from_user = true};
}

void plan_variables(Plan& plan, const profile::ModuleSettings& settings, const recipe::EnvironmentRecipe& recipe) {
  auto& modules = plan.modules;
  const auto is_search_path = [&](const std::string& name) { return find_named(recipe.module_paths, name) != nullptr; };
  const auto leave_out = [&](const std::string& name) {
    if (is_search_path(name) || find_named(recipe.module_variables, name) != nullptr) {
      append_unique(modules.left_out, name);
    }
  };
  // What a rule set, or the profile that an imported tree was made with, gives way.
  for (auto* list : {&modules.variables, &modules.paths, &modules.prepended}) {
    std::erase_if(*list, [&](const Variable& each) {
      return settings.environment.contains(each.name) || settings.prepend.contains(each.name);
    });
  }
  for (const auto& [name, value] : settings.environment) {
    if (!value) {
      leave_out(name);
    } else if (is_search_path(name)) {
      modules.paths.push_back(profile_variable(plan, name, *value));
    } else {
      modules.variables.push_back(profile_variable(plan, name, *value));
    }
  }
  for (const auto& [name, entries] : settings.prepend) {
    if (entries.empty()) {
      leave_out(name);
    }
    for (auto entry = entries.rbegin(); entry != entries.rend(); ++entry) {
      modules.prepended.push_back(profile_variable(plan, name, *entry));
    }
  }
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
  modules.hidden = settings.hidden;
  modules.deprecated = settings.deprecated;
  plan_variables(plan, settings, recipe);
}

} // namespace ompiup::plan
