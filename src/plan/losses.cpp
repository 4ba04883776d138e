#include "plan/losses.hpp"

#include "plan/keys.hpp"

namespace ompiup::plan {
namespace {

void compare_source(Strings& lost, const Plan& live, const Plan& next) {
  static const Pattern k_snapshot_time(R"(^nightly:.*-(\d{12})-)");
  const auto next_time = k_snapshot_time.capture(next.resolved_spec);
  if (next.version < live.version && !next.version_is_guess) {
    lost.push_back(fmt::format("version: {} -> {}", live.version.text(), next.version.text()));
  } else if (!next_time.empty() && next_time < k_snapshot_time.capture(live.resolved_spec)) {
    lost.push_back(fmt::format("snapshot: {} -> the older {}", live.resolved_spec, next.resolved_spec));
  }
}

void compare_features(Strings& lost, const Plan& live, const Plan& next) {
  for (const auto& feature : live.build.features) {
    const auto* now = find_named(next.build.features, feature.name);
    if (!feature.on) {
      continue;
    }
    if (now == nullptr || !now->on) {
      lost.push_back(fmt::format("{}: {} -> off ({})", feature.name, feature.version.empty() ? "on" : feature.version,
                                 now == nullptr ? "this release has no such feature" : now->why));
      continue;
    }
    const auto before = Version::parse(feature.version);
    const auto after = Version::parse(now->version);
    // A header that gives only 1.15 may well be that of 1.15.2.
    const bool may_be_same = before && after && after->numbers_given() < 3 && after->series() == before->series();
    const bool older = before && after && !may_be_same && *after < *before;
    if (older || (feature.prefix_given && !now->prefix_given && feature.prefix != now->prefix)) {
      lost.push_back(fmt::format("{}: {} in {} -> {} in {}", feature.name, feature.version, feature.prefix,
                                 now->version, now->prefix));
    }
  }
}

// Only a compiler's updates within one major version leave users' objects and Fortran modules usable.
void compare_compiler(Strings& lost, const char* language, const Tool& live, const Tool& next) {
  const bool same = live.family == next.family && live.version.numbers()[0] == next.version.numbers()[0] &&
                    replace_all(live.command, "/usr/bin/", "/bin/") == replace_all(next.command, "/usr/bin/", "/bin/");
  if (!live.command.empty() && !next.command.empty() && !same) {
    lost.push_back(fmt::format("{} compiler: {} -> {}", language, live.describe(), next.describe()));
  }
}

// What the user once gave, and has not given this time in any form.
void compare_given(Strings& lost, const Plan& live, const Plan& next) {
  const auto subject = [](const Argument& argument) { return argument.arg.substr(0, argument.arg.find('=')); };
  for (const auto& argument : live.build.configure) {
    const auto is_given_again = [&](const Argument& other) {
      return other.arg == argument.arg || (other.from_user && subject(other) == subject(argument));
    };
    if (argument.from_user && std::ranges::none_of(next.build.configure, is_given_again)) {
      lost.push_back(fmt::format("configure: {} is no longer given", argument.arg));
    }
  }
  for (const auto& patch : live.build.patches) {
    const auto is_same = [&](const Patch& other) { return other.sha256 == patch.sha256 || other.path == patch.path; };
    if (std::ranges::none_of(next.build.patches, is_same)) {
      lost.push_back(fmt::format("patch: {} is no longer applied", patch.path));
    }
  }
}

// Taking a setting out of a profile is meant. Losing it with a flag, a whole profile or a probe's answer is not.
void compare_settings(Strings& lost, const Plan& live, const Plan& next) {
  const auto unread = unread_profile(live, next);
  const auto forgotten = unread ? fmt::format(" ({} is no longer read)", *unread) : "";
  if (unread && !was_built_in(next.build.environment, live)) {
    lost.push_back("build.env: the build had other variables" + forgotten);
  }
  const bool blind =
      std::ranges::any_of(next.findings, [](const Finding& finding) { return finding.id.starts_with("probe-"); });
  for (const auto& parameter : live.mca) {
    const auto* now = find_named(next.mca, parameter.name);
    const bool gone = now == nullptr || (now->value != parameter.value && !now->from_user);
    if (gone && !parameter.carried && (parameter.from_flag || (parameter.from_user && !forgotten.empty()))) {
      lost.push_back(fmt::format("parameter: {} = {} is no longer given{}", parameter.name, parameter.value,
                                 parameter.from_flag ? " by a flag" : forgotten));
    }
  }
  const auto next_variables = next.modules.all_variables();
  for (const auto& variable : live.modules.all_variables()) {
    const bool stays = find_named(next_variables, variable.name) != nullptr;
    const bool is_lost_by_accident = variable.from_user ? !forgotten.empty() : blind;
    if (!stays && is_lost_by_accident) {
      lost.push_back(fmt::format("module: {} is no longer set{}", variable.name, variable.from_user ? forgotten : ""));
    }
  }
  const auto& module = live.modules;
  const bool moves = module.directory / module.name != next.modules.directory / next.modules.name;
  if ((module.lua && (moves || !next.modules.lua)) || (module.tcl && (moves || !next.modules.tcl))) {
    lost.push_back(fmt::format("module: {} is dropped or moves", module.directory / module.name));
  }
}

} // namespace

std::optional<std::string> unread_profile(const Plan& live, const Plan& next) {
  const auto unread =
      std::ranges::find_if(live.profiles, [&](const auto& profile) { return !contains(next.profiles, profile); });
  return unread == live.profiles.end() ? std::nullopt : std::optional(*unread);
}

std::optional<Finding> downgrade(const Plan& live, const Plan& next) {
  Strings lost;
  compare_source(lost, live, next);
  if (live.build.debug != next.build.debug) {
    lost.emplace_back(live.build.debug ? "debug: on -> off" : "optimisation: on -> off (a debug build)");
  }
  compare_features(lost, live, next);
  compare_compiler(lost, "C", live.build.cc, next.build.cc);
  compare_compiler(lost, "C++", live.build.cxx, next.build.cxx);
  compare_compiler(lost, "Fortran", live.build.fc, next.build.fc);
  compare_given(lost, live, next);
  compare_settings(lost, live, next);
  if (lost.empty()) {
    return std::nullopt;
  }
  std::string restore = "restore what is missing, or install under another name";
  if (live.build.key.empty()) {
    restore = fmt::format("`--like {}` asks for what that tree has", live.prefix);
  } else if (const auto unread = unread_profile(live, next)) {
    restore = fmt::format("it was built with {}, so name that profile with --profile", *unread);
  }
  return Finding{.id = "would-downgrade",
                 .severity = Severity::error,
                 .cause = fmt::format("refusing to replace `{}` with an install that differs like this:", next.name),
                 .fix = restore + "; --replace accepts the difference",
                 .evidence = lost};
}

} // namespace ompiup::plan
