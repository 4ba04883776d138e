#include "plan/differences.hpp"

namespace ompiup::plan {
namespace {

void note_change(Strings& reasons, const std::string& subject, const std::string& before, const std::string& after) {
  if (before != after) {
    reasons.push_back(trim(fmt::format("{} {} is now {}", subject, before, after)));
  }
}

void note_lists(Strings& reasons, const std::string& subject, const Strings& before, const Strings& after) {
  for (const auto& item : before) {
    append(reasons, contains(after, item) ? Strings{} : Strings{fmt::format("{} loses {}", subject, item)});
  }
  for (const auto& item : after) {
    append(reasons, contains(before, item) ? Strings{} : Strings{fmt::format("{} gains {}", subject, item)});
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
  if (reasons.empty() && installed.build.source.identity != next.build.source.identity) {
    reasons.emplace_back("the source has changed");
  }
  note_change(reasons, "the C compiler", installed.build.cc.describe(), next.build.cc.describe());
  note_change(reasons, "the C++ compiler", installed.build.cxx.describe(), next.build.cxx.describe());
  note_change(reasons, "the Fortran compiler", installed.build.fc.describe(), next.build.fc.describe());
  note_lists(reasons, "`load_modules`", installed.modules.load, next.modules.load);
  note_lists(reasons, "`patches`", patch_names(installed), patch_names(next));
  note_features(reasons, installed, next);
  // Each of those shows in configure's arguments too, which would say the same less clearly.
  if (reasons.empty()) {
    note_lists(reasons, "configure", installed.build.configure_arguments(), next.build.configure_arguments());
  }
  return reasons.empty() ? Strings{"`build.env`, or the order of configure's arguments, has changed"} : reasons;
}

Strings parameter_lines(const Plan& plan) {
  Strings settings;
  for (const auto& parameter : plan.mca) {
    const auto& value = parameter.carried ? parameter.planned_value : parameter.value;
    append(settings, parameter.carried && value.empty() ? Strings{} : Strings{parameter.name + " = " + value});
  }
  return settings;
}

} // namespace

Strings differences(const Plan& installed, const Plan& next) {
  if (installed.build.key != next.build.key) {
    return build_differences(installed, next);
  }
  Strings reasons;
  if (installed.settings_key != next.settings_key) {
    note_lists(reasons, "`mca`", parameter_lines(installed), parameter_lines(next));
    append(reasons, reasons.empty() ? Strings{"the module files change"} : Strings{});
  }
  return reasons;
}

} // namespace ompiup::plan
