#include "build/environment.hpp"

#include "os/files.hpp"

namespace ompiup::build {
namespace {

class PathJudge {
public:
  PathJudge(const plan::Build& build, const recipe::Recipes& recipes) : m_build(build), m_recipes(recipes) {
    for (const auto* tool : {&build.cc, &build.cxx, &build.fc}) {
      if (const auto command = words(tool->command); !command.empty()) {
        m_needed_prefixes.push_back(fs::path(command.front()).parent_path().parent_path());
      }
    }
  }

  bool is_harmful(const fs::path& directory) const {
    if (contains(m_needed_prefixes, directory.parent_path()) || holds_any(directory, {"sh", "make"})) {
      return false;
    }
    return holds_any(directory, m_recipes.environment.other_mpi) ||
           std::ranges::any_of(m_build.features,
                               [&](const auto& feature) { return holds_other_copy(directory, feature); });
  }

private:
  static bool holds_any(const fs::path& directory, const Strings& names) {
    return std::ranges::any_of(names, [&](const auto& name) { return os::is_present(directory / name); });
  }

  bool holds_other_copy(const fs::path& directory, const plan::Feature& feature) const {
    const auto* recipe = find_named(m_recipes.features, feature.name);
    if (recipe == nullptr || !recipe->find || (!feature.on && !recipe->bundled)) {
      return false;
    }
    // The system's prefix holds other prefixes, so there only its own directories count as the planned copy's.
    const auto real = os::real_path(directory);
    const bool is_planned = feature.prefix == "/usr"
                                ? real.parent_path() == "/usr" || is_within(real, os::real_path(feature.libdir))
                                : feature.on && is_within(real, os::real_path(feature.prefix));
    auto names = recipe->find->headers;
    names.push_back(recipe->find->pkg_config + ".pc");
    for (const auto& library : recipe->find->libraries) {
      names.push_back(fmt::format("lib{}.so", library));
    }
    return !is_planned && holds_any(directory, names);
  }

  const plan::Build& m_build;
  const recipe::Recipes& m_recipes;
  Paths m_needed_prefixes{"/", "/usr", "/usr/lib"};
};

} // namespace

CleanEnvironment clean_environment(const os::Environment& current, const plan::Build& build,
                                   const recipe::Recipes& recipes) {
  const auto& recipe = recipes.environment;
  CleanEnvironment clean{.environment = current};
  Strings removed;
  for (const auto& [name, value] : current.variables()) {
    if (matches_any_glob(name, recipe.scrub)) {
      clean.environment.unset(name);
      append(removed, contains(recipe.mention, name) && !value.empty() ? Strings{name} : Strings{});
    }
  }
  const PathJudge judge(build, recipes);
  for (const auto& name : recipe.search_paths) {
    Paths kept;
    for (const auto& directory : current.paths(name)) {
      if (judge.is_harmful(directory)) {
        removed.push_back(fmt::format("{} in {}", directory, name));
      } else {
        kept.push_back(directory);
      }
    }
    clean.environment.set_paths(name, kept);
  }
  if (clean.environment.get("PATH").empty()) {
    clean.environment.set("PATH", "/usr/bin:/bin");
  }
  clean.environment.set("LC_ALL", "C"); // failures are recognised by their English words
  clean.environment.set(build.environment);
  if (!removed.empty()) {
    clean.findings.push_back(
        {.id = "environment-cleared",
         .severity = Severity::notice,
         .cause =
             "some of this shell's settings would bring in another MPI or change the build unseen, so they are ignored",
         .fix = "what the build does need goes under `compiler` or `build.env` in the profile",
         .evidence = removed});
  }
  return clean;
}

} // namespace ompiup::build
