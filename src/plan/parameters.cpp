#include "plan/parameters.hpp"

namespace ompiup::plan {

void ParameterSet::set(const Translation& setting, const std::string& why, const profile::ParameterRequest* request) {
  auto* existing = find_named(m_plan.mca, setting.name);
  if (existing != nullptr && setting.append) {
    if (!has_text(to_lower(existing->value), setting.value)) {
      existing->value += setting.value;
    }
    return;
  }
  const Parameter parameter{.file = m_recipes.parameters.file_for(setting.name, m_plan.version),
                            .name = setting.name,
                            .value = setting.value,
                            .why = why,
                            .from_user = request != nullptr,
                            .from_flag = request != nullptr && request->from_flag};
  if (existing != nullptr) {
    *existing = parameter;
  } else if (!setting.name.empty()) {
    m_plan.mca.push_back(parameter);
  }
}

void ParameterSet::add_default(const std::string& name, const std::string& value, const std::string& why) {
  set(translate_parameter(name, value, m_plan.version, m_recipes), why);
}

void ParameterSet::exclude(const std::string& component, const std::string& why) {
  const auto parts = split(component, "/");
  if (parts.size() != 2 || m_recipes.components.absent_from(component, m_plan.version)) {
    return;
  }
  if (auto* existing = find_named(m_plan.mca, parts[0])) {
    existing->value += "," + parts[1];
    existing->why += "; " + why;
  } else {
    add_default(parts[0], "^" + parts[1], why);
  }
}

void ParameterSet::warn_of_lost_exclusions(const Translation& setting, const std::string& origin) {
  const auto* ours = find_named(m_plan.mca, setting.name);
  if (ours == nullptr || ours->from_user || !setting.value.starts_with('^')) {
    return;
  }
  for (const auto& name : split(ours->value, "^,")) {
    if (!contains(split(setting.value, "^,"), name)) {
      m_plan.findings.push_back({.id = "default-overruled",
                                 .cause = fmt::format("`{} = {}` ({}) lets `{}` back in, which is excluded because {}",
                                                      setting.name, setting.value, origin, name, ours->why),
                                 .fix = fmt::format("write `{},{}`", setting.value, name)});
    }
  }
}

void ParameterSet::check_selection(const Translation& setting, const std::string& origin) {
  const auto refuse = [&](const std::string& problem, const std::string& fix) {
    m_plan.block("fatal-parameter",
                 fmt::format("`{} = {}` ({}) would stop every job: {}", setting.name, setting.value, origin, problem),
                 fix);
  };
  if (setting.value.find('^', 1) != std::string::npos) {
    refuse("a `^` may only stand first", "write `^a,b` to exclude both, or `a,b` to allow only those");
    return;
  }
  for (const auto& name : split(setting.value, ",")) {
    for (const auto& feature : m_plan.build.features) {
      if (!setting.value.starts_with('^') && !feature.on &&
          contains(m_recipes.feature(feature.name).provides, setting.name + "/" + name)) {
        refuse(fmt::format("this build has no {}", feature.title),
               fmt::format("add `--with {}`, or take `{}` out of the list", feature.name, name));
      }
    }
  }
}

void ParameterSet::add_requests(const std::map<std::string, profile::ParameterRequest>& requests) {
  static const Pattern k_variable_prefix("^[A-Z]+_MCA_");
  std::vector<std::pair<Translation, const profile::ParameterRequest*>> settings;
  settings.reserve(requests.size());
  for (const auto& [name, request] : requests) {
    settings.emplace_back(translate_parameter(name, request.value.value_or(""), m_plan.version, m_recipes), &request);
  }
  // Two names may translate to the same one. Flags are applied last so that they win, and a setting that appends comes
  // after the value that it adds to.
  std::ranges::stable_sort(settings, {},
                           [](const auto& entry) { return std::pair(entry.first.append, entry.second->from_flag); });
  for (const auto& entry : settings) {
    const auto& setting = entry.first;
    const auto& request = *entry.second;
    if (!request.value) {
      std::erase_if(m_plan.mca, [&](const Parameter& each) { return each.name == setting.name && !setting.append; });
      continue;
    }
    // A shipped profile is written for every release, and its users can do nothing about its wording.
    if (!request.origin.starts_with("built-in")) {
      for (const auto& remark : setting.remarks) {
        m_plan.findings.push_back(
            {.id = "unknown-parameter",
             .cause = fmt::format("{}: Open MPI {} {}", request.origin, m_plan.version.text(), remark),
             .fix = "use this release's name, under `overrides` if other releases need the old one"});
      }
    }
    if (const auto bare = k_variable_prefix.replace(setting.name, ""); bare != setting.name) {
      m_plan.findings.push_back(
          {.id = "unknown-parameter",
           .cause = fmt::format("{}: `{}` is a variable's name, which a parameter file does not take", request.origin,
                                setting.name),
           .fix = fmt::format("write `{}`", bare)});
    }
    if (m_recipes.components.lists_framework(setting.name)) {
      check_selection(setting, request.origin);
      warn_of_lost_exclusions(setting, request.origin);
    }
    set(setting, "set by " + request.origin, &request);
  }
}

} // namespace ompiup::plan
