#include "plan/differences.hpp"

#include "plan/keys.hpp"

namespace ompiup::plan {
namespace {

void note_change(Strings& reasons, const std::string& subject, const std::string& before, const std::string& after) {
  if (before != after) {
    reasons.push_back(trim(fmt::format("{} {} is now {}", subject, before, after)));
  }
}

void note_lists(Strings& reasons, const std::string& subject, const Strings& before, const Strings& after) {
  for (const auto& item : before) {
    if (!contains(after, item)) {
      reasons.push_back(fmt::format("{} loses {}", subject, item));
    }
  }
  for (const auto& item : after) {
    if (!contains(before, item)) {
      reasons.push_back(fmt::format("{} gains {}", subject, item));
    }
  }
}

void note_inputs(Strings& reasons, const Build& installed, const Build& next) {
  for (const auto& input : next.inputs) {
    if (!contains(installed.inputs, input)) {
      reasons.push_back(fmt::format("`{}` has changed", input.path));
    }
  }
  for (const auto& input : installed.inputs) {
    if (std::ranges::find(next.inputs, input.path, &InputFile::path) == next.inputs.end()) {
      reasons.push_back(fmt::format("`{}` is no longer read", input.path));
    }
  }
  if (reasons.empty() && installed.wrappers_sha256 != next.wrappers_sha256) {
    reasons.emplace_back("the compiler's script passes on other flags");
  }
}

void note_features(Strings& reasons, const Plan& installed, const Plan& next) {
  for (const auto& now : next.build.features) {
    const auto* was = find_named(installed.build.features, now.name);
    if ((was != nullptr && was->on) != now.on) {
      reasons.push_back(fmt::format("{} is now {} ({})", now.title, now.on ? "on" : "off", now.why));
    } else if (now.on && was != nullptr && was->version != now.version) {
      note_change(reasons, now.title, was->version, now.version);
    } else if (now.on && was != nullptr) {
      note_change(reasons, now.title, "in " + was->libdir.string(), "in " + now.libdir.string());
    }
  }
}

Strings patch_names(const Plan& plan) {
  Strings names;
  for (const auto& patch : plan.build.patches) {
    names.push_back(fmt::format("{} ({})", patch.path.filename(), patch.sha256.substr(0, 8)));
  }
  return names;
}

Strings build_differences(const Plan& installed, const Plan& next) {
  Strings reasons;
  note_change(reasons, "", installed.resolved_spec, next.resolved_spec);
  if (reasons.empty() && !installed.build.source.has_same_code(next.build.source)) {
    reasons.emplace_back("the source has changed");
  }
  note_change(reasons, "the C compiler", installed.build.cc.describe(), next.build.cc.describe());
  note_change(reasons, "the C++ compiler", installed.build.cxx.describe(), next.build.cxx.describe());
  note_change(reasons, "the Fortran compiler", installed.build.fc.describe(), next.build.fc.describe());
  note_lists(reasons, "`load_modules`", installed.modules.load, next.modules.load);
  note_lists(reasons, "`patches`", patch_names(installed), patch_names(next));
  note_lists(reasons, "`fixes`", installed.build.fix_ids(), next.build.fix_ids());
  note_features(reasons, installed, next);
  // Each of those shows in configure's arguments too, which would say the same less clearly.
  if (reasons.empty()) {
    note_lists(reasons, "configure", installed.build.configure_arguments(), next.build.configure_arguments());
  }
  if (reasons.empty()) {
    note_inputs(reasons, installed.build, next.build);
  }
  if (!installed.build.key.empty() && !was_built_in(next.build.environment, installed)) {
    reasons.emplace_back("`build.env` has changed");
  }
  return reasons.empty() ? Strings{"a source fix, or the order of configure's arguments, has changed"} : reasons;
}

Strings parameter_lines(const Plan& plan) {
  Strings settings;
  for (const auto& parameter : plan.mca) {
    const auto& value = parameter.carried ? parameter.planned_value : parameter.value;
    if (!parameter.carried || !value.empty()) {
      settings.push_back(parameter.name + " = " + value);
    }
  }
  return settings;
}

Strings settings_differences(const Plan& installed, const Plan& next) {
  Strings reasons;
  note_lists(reasons, "`mca`", parameter_lines(installed), parameter_lines(next));
  if (installed.modules.hidden != next.modules.hidden) {
    reasons.emplace_back(next.modules.hidden ? "it is now hidden" : "it is no longer hidden");
  }
  if (installed.modules.deprecated.empty() != next.modules.deprecated.empty()) {
    reasons.emplace_back(next.modules.deprecated.empty() ? "it is no longer deprecated" : "it is now deprecated");
  }
  return reasons;
}

} // namespace

Strings differences(const Plan& installed, const Plan& next) {
  if (installed.build.key != next.build.key) {
    return build_differences(installed, next);
  }
  if (installed.settings_key == next.settings_key) {
    return {};
  }
  const auto reasons = settings_differences(installed, next);
  return reasons.empty() ? Strings{"the module files change"} : reasons;
}

Strings all_differences(const Plan& installed, const Plan& next) {
  auto reasons = differences(installed, next);
  if (installed.build.key != next.build.key) {
    append(reasons, settings_differences(installed, next));
  }
  return reasons;
}

} // namespace ompiup::plan
