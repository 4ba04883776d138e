#include "install/carry.hpp"

#include "base/quote.hpp"
#include "os/files.hpp"
#include "plan/imported.hpp"
#include "plan/parameters.hpp"
#include "plan/planner.hpp"
#include "store/hand_edits.hpp"
#include "tree/manifest.hpp"
#include "tree/parameter_file.hpp"

namespace ompiup::install {
namespace {

class Carrier {
public:
  Carrier(const Context& context, const PlannedInstall& planned, const store::Record* old)
      : m_recipes(context.recipes), m_planned(planned), m_plan(planned.plan), m_profile(planned.profile), m_old(old),
        m_old_parameters(old != nullptr ? old->plan.mca : std::vector<plan::Parameter>{}) {}

  Carried collect(const fs::path& new_tree) {
    // First, so that an edit which comes in between is reported at the swap as not carried.
    m_carried.seen = store::settings_digests(m_plan.prefix);
    const auto parameter_files = names_of(m_recipes.parameters.files);
    for (const auto& file : parameter_files) {
      carry_parameters(file);
    }
    plan_with_carried();
    for (const auto& file : own_files()) {
      if (!contains(parameter_files, file.lexically_relative("etc").string())) {
        carry_file(file, new_tree);
      }
    }
    if (const auto etc = m_plan.prefix / tree::k_settings; os::is_link(etc)) {
      m_profile_lines.push_back(
          fmt::format("  # etc is a link, and will be a directory that no longer follows {}", os::link_target(etc)));
    }
    if (!m_profile_lines.empty()) {
      m_profile_lines.insert(m_profile_lines.begin(), "mca:");
      m_carried.findings.push_back(
          {.id = "hand-edit",
           .cause = fmt::format("the settings that were added by hand in `{}` are carried over", m_plan.prefix / "etc"),
           .fix = "to make them last, put the lines above in the profile",
           .evidence = m_profile_lines});
    }
    return m_carried;
  }

private:
  // The profile has the last word on a setting only when it changed it since the edit.
  bool is_overruled(const std::string& old_name, const std::string& name) const {
    const auto* before = find_named(m_old_parameters, old_name);
    const auto* now = find_named(m_plan.mca, name);
    const auto request = m_planned.profile.mca.find(name);
    std::string planned_before;
    if (before != nullptr) {
      planned_before = before->carried ? before->planned_value : before->value;
    }
    return (now != nullptr && now->from_user && now->value != planned_before) ||
           (request != m_planned.profile.mca.end() && !request->second.value);
  }

  void carry_parameter(const fs::path& file, const std::string& name, const std::string& value) {
    const auto setting = plan::translate_parameter(name, value, m_plan.version, m_recipes);
    if (const auto* planned = find_named(m_plan.mca, setting.name);
        planned != nullptr && planned->value == setting.value) {
      return;
    }
    if (is_overruled(name, setting.name)) {
      m_profile_lines.push_back(fmt::format("  # not carried: the profile overrules {} = {}", name, value));
      return;
    }
    if (!setting.append) {
      std::erase_if(m_profile.mca, [&](const auto& entry) {
        return plan::translate_parameter(entry.first, "", m_plan.version, m_recipes).name == setting.name &&
               !setting.name.empty();
      });
    }
    m_profile.mca[name] = {.value = value, .origin = fmt::format("a hand edit of {}", file)};
    m_carried_names.push_back(setting.name);
    m_profile_lines.push_back(fmt::format("  {}: {}", name, quote_yaml(value)));
  }

  void carry_parameters(const std::string& name) {
    static const Pattern k_other_line(R"(^[ \t]*(--?\w.*))");
    const auto file = m_plan.prefix / "etc" / name;
    const auto text = os::try_read(file).value_or("");
    const auto values = tree::parse_parameter_file(text);
    for (const auto& [parameter, value] : values) {
      if (const auto* written = find_named(m_old_parameters, parameter);
          written == nullptr || written->value != value || written->carried) {
        carry_parameter(file, parameter, value);
      }
    }
    for (const auto& parameter : m_old_parameters) {
      if (parameter.file == name && !text.empty() && !values.contains(parameter.name) &&
          find_named(m_plan.mca, parameter.name) != nullptr) {
        m_profile_lines.push_back(
            fmt::format("  {}: null  # its line was deleted, and is back until the profile says this", parameter.name));
      }
    }
    for (const auto& line : k_other_line.capture_all(text)) {
      m_profile_lines.push_back(fmt::format("  # not carried, since it is not `name = value`: {}", line));
    }
    if (os::is_link(file)) {
      m_profile_lines.push_back(
          fmt::format("  # {} is a link, and will be a file that no longer follows {}", name, os::link_target(file)));
    }
  }

  // They go through the planner as the user's own, so that they are translated and checked, and defaults give way.
  void plan_with_carried() {
    const plan::Target target{.version = m_plan.version,
                              .prefix = m_plan.prefix,
                              .patches = m_plan.build.patches,
                              .revision = m_plan.revision};
    const auto& imported = m_planned.imported;
    const auto combined =
        imported ? plan::plan_imported(imported->plan, target, m_profile, m_recipes)
                 : plan::make_plan(target, {.recipes = m_recipes, .profile = m_profile, .site = m_planned.site});
    m_carried.parameters = combined.mca;
    for (auto& parameter : m_carried.parameters) {
      const auto* planned = find_named(m_plan.mca, parameter.name);
      parameter.carried = contains(m_carried_names, parameter.name);
      parameter.planned_value = parameter.carried && planned != nullptr ? planned->value : "";
    }
    for (auto finding : combined.findings) {
      if (!contains(m_plan.findings, finding)) {
        finding.evidence.push_back(
            fmt::format("with the settings that are carried over from `{}`", m_plan.prefix / "etc"));
        m_carried.findings.push_back(finding);
      }
    }
  }

  Paths own_files() const {
    if (const auto manifest = tree::Manifest::read(m_plan.prefix); manifest && m_old != nullptr) {
      auto files = manifest->added_or_changed(m_plan.prefix, "etc");
      for (const auto& file : m_old->carried_files) {
        append_unique(files, file);
      }
      std::erase_if(files, [&](const fs::path& file) { return !os::is_present(m_plan.prefix / file); });
      return files;
    }
    // With no manifest, a file of comments alone is taken to be as it was installed.
    auto files = tree::Manifest().added_or_changed(m_plan.prefix, "etc");
    std::erase_if(files, [&](const fs::path& file) {
      if (os::is_link(m_plan.prefix / file)) {
        return false;
      }
      return matches_any_glob(file.filename().string(), m_recipes.parameters.stock_files) ||
             !Pattern(R"(^\s*[^#\s])").found_in(os::try_read(m_plan.prefix / file).value_or(""));
    });
    return files;
  }

  void carry_file(const fs::path& file, const fs::path& new_tree) {
    auto place = file;
    const auto& host_files = m_recipes.parameters.host_files;
    for (const auto& name : host_files) {
      if (contains(host_files, file.filename().string()) && os::is_file(new_tree / tree::k_settings / name)) {
        place = tree::k_settings / name;
      }
    }
    if (os::is_dir(new_tree / place) && !os::is_link(new_tree / place)) {
      m_carried.findings.push_back(
          {.id = "not-inherited",
           .cause = fmt::format(
               "the site's own `{}` is not carried over, since the new tree has a directory of that name", file),
           .fix = "copy into that directory what is still needed"});
      return;
    }
    m_carried.files[place] = m_plan.prefix / file;
    Finding finding{.id = "hand-edit",
                    .severity = Severity::notice,
                    .cause = fmt::format("the site's own `{}` is carried over {}", file,
                                         place == file ? "unchanged" : fmt::format("as `{}`", place))};
    const auto text = tree::is_parameter_file(file) ? os::try_read(m_plan.prefix / file).value_or("") : "";
    for (const auto& [name, value] : tree::parse_parameter_file(text)) {
      if (!plan::translate_parameter(name, value, m_plan.version, m_recipes).remarks.empty()) {
        finding.severity = Severity::warning;
        finding.evidence.push_back(
            fmt::format("Open MPI {} does not know all of `{} = {}`", m_plan.version.text(), name, value));
        finding.fix = "move those settings under `mca` in the profile, where they are translated";
      }
    }
    m_carried.findings.push_back(finding);
  }

  const recipe::Recipes& m_recipes;
  const PlannedInstall& m_planned;
  const plan::Plan& m_plan;
  profile::Profile m_profile; // with the carried parameters
  const store::Record* m_old;
  std::vector<plan::Parameter> m_old_parameters;
  Carried m_carried;
  Strings m_carried_names;
  Strings m_profile_lines;
};

} // namespace

Carried settings_to_carry(const Context& context, const PlannedInstall& planned, const store::Record* old,
                          const fs::path& new_tree) {
  return Carrier(context, planned, old).collect(new_tree);
}

} // namespace ompiup::install
