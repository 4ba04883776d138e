#include "plan/losses.hpp"

namespace ompiup::plan {
namespace {

void compare_features(Strings& lost, const Plan& live, const Plan& next) {
  for (const auto& feature : live.features) {
    const auto* now = find_named(next.features, feature.name);
    if (feature.on && (now == nullptr || !now->on)) {
      lost.push_back(fmt::format("{}: {} -> off ({})", feature.name, feature.version.empty() ? "on" : feature.version,
                                 now == nullptr ? "this release has no such feature" : now->why));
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
  for (const auto& argument : live.configure) {
    const auto is_given_again = [&](const Argument& other) {
      return other.arg == argument.arg || (other.from_user && subject(other) == subject(argument));
    };
    if (argument.from_user && std::ranges::none_of(next.configure, is_given_again)) {
      lost.push_back(fmt::format("configure: {} is no longer given", argument.arg));
    }
  }
  for (const auto& patch : live.patches) {
    const auto is_same = [&](const Patch& other) { return other.sha256 == patch.sha256 || other.path == patch.path; };
    if (std::ranges::none_of(next.patches, is_same)) {
      lost.push_back(fmt::format("patch: {} is no longer applied", patch.path));
    }
  }
  for (const auto& parameter : live.mca) {
    const auto* now = find_named(next.mca, parameter.name);
    if (parameter.from_flag && (now == nullptr || (now->value != parameter.value && !now->from_user))) {
      lost.push_back(fmt::format("parameter: --mca {}={} is no longer given", parameter.name, parameter.value));
    }
  }
}

} // namespace

Strings losses(const Plan& live, const Plan& next) {
  Strings lost;
  if (next.version < live.version && !live.development) {
    lost.push_back(fmt::format("version: {} -> {}", live.version.text(), next.version.text()));
  }
  if (live.debug != next.debug) {
    lost.emplace_back(live.debug ? "debug: on -> off" : "optimisation: on -> off (a debug build)");
  }
  compare_features(lost, live, next);
  compare_compiler(lost, "C", live.cc, next.cc);
  compare_compiler(lost, "C++", live.cxx, next.cxx);
  compare_compiler(lost, "Fortran", live.fc, next.fc);
  compare_given(lost, live, next);
  // With a probe silent, what detection once added may be missing only for that reason.
  const bool blind =
      std::ranges::any_of(next.findings, [](const Finding& finding) { return finding.id.starts_with("probe-"); });
  for (const auto& variable : live.modules.variables) {
    if (blind && !variable.from_user && find_named(next.modules.variables, variable.name) == nullptr) {
      lost.push_back(fmt::format("module: {} is no longer set", variable.name));
    }
  }
  if ((live.modules.lua && !next.modules.lua) || (live.modules.tcl && !next.modules.tcl) ||
      ((live.modules.lua || live.modules.tcl) &&
       live.modules.directory / live.modules.name != next.modules.directory / next.modules.name)) {
    lost.push_back(fmt::format("module: {} is dropped or moves", live.modules.directory / live.modules.name));
  }
  return lost;
}

} // namespace ompiup::plan
