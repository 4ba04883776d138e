#include "site/module_system.hpp"

#include "base/error.hpp"
#include "os/files.hpp"
#include "os/parallel.hpp"
#include "os/process.hpp"

namespace ompiup::site {
namespace {

os::Outcome run_module_script(const std::string& script, const os::Environment& environment, const std::string& verb,
                              const Strings& names) {
  os::Command command{.arguments = {"bash", "-c", script, "module", verb},
                      .environment = environment,
                      .timeout = std::chrono::seconds(120)};
  append(command.arguments, names);
  return os::capture(command);
}

Strings loaded_modules(const os::Environment& environment) { return split(environment.get("LOADEDMODULES"), ":"); }

os::Environment environment_after(const os::Environment& before, const os::Outcome& outcome) {
  auto after = os::Environment::parse(outcome.out);
  for (const char* name : {"_", "SHLVL", "PWD", "OLDPWD"}) { // the shell's own
    if (before.variables().contains(name)) {
      after.set(name, before.get(name));
    } else {
      after.unset(name);
    }
  }
  return after;
}

} // namespace

ModuleSystem::ModuleSystem(const recipe::Assets& assets) : m_script(assets.get("templates/module-command.sh").text) {}

os::Environment ModuleSystem::load(const os::Environment& environment, const Strings& names) const {
  constexpr int k_no_module_system = 3;
  if (std::ranges::all_of(names, [&](const auto& name) { return contains(loaded_modules(environment), name); })) {
    return environment;
  }
  const auto outcome = run_module_script(m_script, environment, "load", names);
  if (!outcome.ok()) {
    const bool absent = outcome.code == k_no_module_system;
    auto said = lines(outcome.err.substr(0, 1500));
    std::erase_if(said, [](const auto& line) { return trim(line).empty(); });
    throw Error(
        {.code = ExitCode::cannot_build,
         .id = "module-not-loaded",
         .message = fmt::format("cannot load the module{} {}{}", names.size() == 1 ? "" : "s", join(names, ", "),
                                absent ? ": neither Lmod nor Environment Modules was found" : ""),
         .hint = absent ? "run this from a shell that has the `module` command"
                        : "check the name with `module avail`, and that MODULEPATH leads to it",
         .details = said});
  }
  return environment_after(environment, outcome);
}

os::Environment ModuleSystem::without(os::Environment environment, const Strings& names) const {
  auto loaded = full_module_names(environment, names);
  std::erase_if(loaded, [&](const auto& name) { return !contains(loaded_modules(environment), name); });
  if (!loaded.empty()) {
    const auto outcome = run_module_script(m_script, environment, "unload", loaded);
    if (outcome.ok()) {
      environment = environment_after(environment, outcome);
    }
  }
  for (const char* variable : {"CC", "CXX", "FC"}) {
    environment.unset(variable);
  }
  return environment;
}

Strings ModuleSystem::compiler_modules(const os::Environment& environment, const Site& site) const {
  static const Pattern k_sets_compiler(R"((?:setenv|pushenv)\W+(?:CC|CXX|FC)\W+?([/\w][^\s"}]*))");
  Strings directories;
  Strings from_variables;
  for (const auto& compiler : {site.cc, site.cxx, site.fc}) {
    if (compiler && compiler->is_usable() && !compiler->is_system()) {
      directories.push_back(compiler->path.parent_path().string());
    }
    if (compiler && compiler->chosen_by_user) {
      append(from_variables, words(compiler->asked));
    }
  }
  if (directories.empty() && environment.get("CC").empty()) {
    return {};
  }
  auto modules = loaded_modules(environment);
  os::for_each_index(modules.size(), 8, [&](std::size_t i) {
    const auto shown = run_module_script(m_script, environment, "show", {modules[i]}).out;
    const auto is_shown = [&](const std::string& directory) { return has_text(shown, directory); };
    const auto is_used = [&](const std::string& compiler) { return contains(from_variables, compiler); };
    // Another MPI's module may name the compiler too, but ours must replace that one, not load it.
    if (Pattern(R"((?i)family\W+mpi\b)").found_in(shown) ||
        (std::ranges::none_of(directories, is_shown) &&
         std::ranges::none_of(k_sets_compiler.capture_all(shown), is_used))) {
      modules[i].clear();
    }
  });
  std::erase(modules, "");
  return modules;
}

Strings full_module_names(const os::Environment& loaded, const Strings& names) {
  const auto modules = loaded_modules(loaded);
  Strings full;
  for (const auto& name : names) {
    const auto found = std::ranges::find_if(modules, [&](const auto& each) { return each.starts_with(name + "/"); });
    full.push_back(found == modules.end() || contains(modules, name) ? name : *found);
  }
  return full;
}

} // namespace ompiup::site
