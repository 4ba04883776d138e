#include "install/in_use.hpp"

#include "base/pattern.hpp"
#include "base/quote.hpp"
#include "install/selection.hpp"
#include "modules/undo.hpp"
#include "os/files.hpp"
#include "profile/install_entry.hpp"
#include "profile/project_pin.hpp"
#include "profile/spec.hpp"
#include "store/default_module.hpp"

namespace ompiup::install {
namespace {

bool is_spec(const std::string& text) {
  try {
    return profile::Spec::parse(text).can_be_pinned();
  } catch (const Error&) {
    return false;
  }
}

// A version as modules, archives, Spack and EasyBuild spell it, such as `OpenMPI/5.0.7`, `openmpi-5.0.7` or `5.0.x`.
std::string without_spelling(const std::string& wanted) {
  static const Pattern k_version(R"((?i)(?:openmpi[-/@])?(v?\d+(?:\.\d+)*)(?:\.x)?)");
  static const Pattern k_module("(?i)^openmpi/");
  const auto version = k_version.parse(wanted);
  return version ? version->front() : k_module.replace(wanted, "");
}

// Undoes the rules by which an install gets its default name. Null if the name tells no release.
std::optional<std::string> command_to_install(const Context& context, const std::string& name) {
  for (const auto& entry : profile::install_entries(context.profile, context.recipes)) {
    if (entry.flags.name == name || entry.spec_node.text() == name) {
      return "ompiup sync " + quote_sh(name);
    }
  }
  auto stem = name;
  std::string flags;
  const auto take_suffix = [&](const std::string& suffix, const std::string& flag) {
    if (stem.ends_with(suffix)) {
      stem.erase(stem.size() - suffix.size());
      flags += flag;
    }
  };
  take_suffix("-debug", " --debug");
  for (const auto& toolchain : keys_of(context.profile.toolchains)) {
    take_suffix("-" + toolchain, " --toolchain " + toolchain);
  }
  const auto spec = Pattern("^(nightly|git)-").replace(Pattern("^git-pr-").replace(stem, "git:pr/"), "\\1:");
  // A series is installed under the name of its newest release, unless a name is given.
  if (!flags.empty() && Pattern(R"(\d+\.\d+|latest)").matches(spec)) {
    flags += " --name " + quote_sh(name);
  }
  if (is_spec(spec)) {
    return fmt::format("ompiup install {}{}", quote_sh(spec), flags);
  }
  const auto version = Pattern(R"(^(\d+\.\d+(?:\.\d+)?)-)").capture(name);
  if (version.empty()) {
    return std::nullopt;
  }
  return fmt::format("ompiup install {} --name {}{}", version, quote_sh(name), flags);
}

store::Generation default_generation(const Context& context) {
  const auto live = live_generations(context);
  auto defaults = live;
  std::erase_if(defaults, [](const store::Generation& each) { return !store::is_default(each.record.plan.modules); });
  if (defaults.empty()) {
    defaults = profile_defaults(context);
  }
  // Each toolchain's directory of modules may have its own.
  for (const auto& each : defaults) {
    if (defaults.size() == 1 || each.record.plan.toolchain == context.profile.toolchain) {
      return each;
    }
  }
  if (live.size() == 1) {
    return live.front();
  }
  if (const auto names = store::installed_names(context.profile.root); live.empty() && !names.empty()) {
    return find_generation(context, {.name = names.front()}); // it says why that one is not live
  }
  if (live.empty()) {
    throw Error(ExitCode::failure, "not-installed", fmt::format("nothing is installed in `{}`", context.profile.root),
                "`ompiup install latest` installs Open MPI; --root names another root");
  }
  throw Error(ExitCode::failure, "no-default",
              fmt::format("no install is named, there is no `{}` here or above, and none is the one default",
                          profile::ProjectPin::k_name),
              "name one that `ompiup list` shows, or pin it with `ompiup use NAME`");
}

} // namespace

store::Generation find_wanted(const Context& context, const std::string& wanted) {
  const auto names = store::installed_names(context.profile.root);
  const auto name = contains(names, wanted) ? wanted : without_spelling(wanted);
  if (has_text(name, "@") || contains(names, name)) {
    return find_generation(context, Reference::parse(name));
  }
  // A bare release is a name, and one of its variants would not do in its place.
  const bool floats = (is_spec(name) || parse_integer(name)) && !Pattern(R"(\d+\.\d+\.\d+)").matches(name);
  if (auto match = floats ? best_match(name, live_generations(context)) : std::nullopt) {
    return *match;
  }
  const auto command = command_to_install(context, name);
  const auto way_to_install = command ? fmt::format("`{}` installs it", *command) : "";
  if (is_spec(name) && has_text(name, ":")) {
    throw Error(ExitCode::failure, "not-installed",
                fmt::format("`{}` is not installed in `{}`", name, context.profile.root), way_to_install);
  }
  try {
    return find_generation(context, Reference::parse(name));
  } catch (const Error& error) {
    auto problem = error.diagnostic();
    if (command && problem.id == "not-installed" && !store::Slot(context.profile.root, name).is_out_of_sight()) {
      problem.hint = (problem.hint.starts_with("did you mean") ? problem.hint + " If not, " : "") + way_to_install;
    }
    throw Error(problem);
  }
}

store::Generation choose_generation(const Context& context, const std::string& wanted) {
  if (!wanted.empty()) {
    return find_wanted(context, wanted);
  }
  const auto pin = profile::ProjectPin::find(fs::current_path());
  if (!pin) {
    return default_generation(context);
  }
  try {
    return find_wanted(context, pin->wanted);
  } catch (const Error& error) {
    auto problem = error.diagnostic();
    problem.message = fmt::format("{}: {}", pin->file, problem.message);
    // Only the working directory's profile is read unasked.
    const auto beside = pin->file.parent_path() / "ompiup.yaml";
    if (os::is_file(beside) && !contains(context.profile.files, beside.string())) {
      problem.hint = fmt::format("if `{}` names its root, give that with --profile or OMPIUP_PROFILE; if not, {}",
                                 beside, problem.hint);
    }
    throw Error(problem);
  }
}

modules::Usage usage_of(const Context& context, const store::Generation& generation) {
  const auto& plan = generation.record.plan;
  if (const auto notice = plan.modules.deprecation_notice(); !notice.empty()) {
    context.progress.finding({.id = "deprecated", .cause = notice});
  }
  const auto before = modules::without_usage(context.environment);
  auto usage = modules::Usage::of(generation.tree(), generation.path, plan, context.recipes.environment);
  usage.start_with(before, with_modules_of(context, plan, before));
  modules::make_undoable(usage, before);
  modules::start_by_undoing(usage, context.environment);
  return usage;
}

} // namespace ompiup::install
