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

void plan_modules(Plan& plan, const profile::ModuleSettings& settings, const site::Site& site) {

  auto& modules = plan.modules;
  modules.lua = settings.lua;
  modules.tcl = settings.tcl;
  // What stands up to {toolchain} in `{toolchain}/openmpi/{version}` is a directory for MODULEPATH.
  const auto levels = Pattern(R"((.*\{toolchain\}[^/]*)/(.+/.+))").parse(settings.path);
  modules.hierarchical = levels.has_value();
  modules.directory = levels ? settings.directory / filled_in(plan, levels->front()) : settings.directory;
  modules.name = filled_in(plan, levels ? levels->back() : settings.path);
  modules.load = site.modules;
  for (const auto& directory : settings.extend_modulepath) {
    modules.extend_modulepath.push_back(filled_in(plan, directory));
  }
  modules.family = settings.family;
  for (const auto& variable : settings.environment) {
    std::erase_if(modules.variables, [&](const Variable& each) { return each.name == variable.first; });
    modules.variables.push_back(
        {.name = variable.first, .value = variable.second, .why = "set by the profile", .from_user = true});
  }
}

} // namespace ompiup::plan
