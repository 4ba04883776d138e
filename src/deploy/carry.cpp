#include "deploy/carry.hpp"

#include "base/quote.hpp"
#include "inspect/manifest.hpp"
#include "inspect/parameter_file.hpp"
#include "os/files.hpp"
#include "plan/parameters.hpp"

namespace ompiup::deploy {
namespace {

class Carrier {
public:
  Carrier(const Context& context, const Proposal& proposal, const store::Record* old)
      : m_recipes(context.recipes), m_proposal(proposal), m_plan(proposal.plan), m_old(old),
        m_old_parameters(old != nullptr ? old->plan.mca : std::vector<plan::Parameter>{}) {}

  Carried collect(const fs::path& new_tree) {
    Strings parameter_files;
    for (const auto& file : m_recipes.parameters.files) {
      parameter_files.push_back(file.name);
      carry_parameters(file.name);
    }
    for (const auto& file : own_files()) {
      if (!contains(parameter_files, file.lexically_relative("etc").string())) {
        carry_file(file, new_tree);
      }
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
    const auto request = m_proposal.profile.mca.find(name);
    return (now != nullptr && now->from_user && (before == nullptr || before->value != now->value)) ||
           (request != m_proposal.profile.mca.end() && !request->second.value);
  }

  void carry_parameter(const std::string& name, const std::string& value) {
    const auto setting = plan::translate_parameter(name, value, m_plan.version, m_recipes);
    const auto* planned = find_named(m_plan.mca, setting.name);
    if (setting.name.empty()) {
      m_profile_lines.push_back(
          fmt::format("  # not carried: Open MPI {} has no use for {} = {}", m_plan.version.text(), name, value));
    } else if (planned != nullptr && planned->value == setting.value) {
      return;
    } else if (is_overruled(name, setting.name)) {
      m_profile_lines.push_back(fmt::format("  # not carried: the profile overrules {} = {}", name, value));
    } else if (auto* earlier = find_named(m_carried.parameters, setting.name)) {
      earlier->value = setting.value.starts_with(':') ? earlier->value + setting.value : setting.value + earlier->value;
      m_profile_lines.push_back(fmt::format("  {}: {}", name, quote_yaml(value)));
    } else {
      m_carried.parameters.push_back({.file = m_recipes.parameters.file_for(setting.name, m_plan.version),
                                      .name = setting.name,
                                      .value = setting.value,
                                      .why = "set by hand in an earlier tree"});
      m_profile_lines.push_back(fmt::format("  {}: {}", setting.name, quote_yaml(setting.value)));
    }
  }

  void carry_parameters(const std::string& file) {
    const auto values = inspect::parse_parameter_file(os::try_read(m_plan.prefix / "etc" / file).value_or(""));
    for (const auto& [name, value] : values) {
      if (const auto* generated = find_named(m_old_parameters, name);
          generated == nullptr || generated->value != value) {
        carry_parameter(name, value);
      }
    }
    for (const auto& parameter : m_old_parameters) {
      if (parameter.file == file && !values.contains(parameter.name) &&
          find_named(m_plan.mca, parameter.name) != nullptr) {
        m_profile_lines.push_back(
            fmt::format("  {}: null  # its line was deleted, and is back until the profile says this", parameter.name));
      }
    }
  }

  Paths own_files() const {
    if (const auto manifest = inspect::Manifest::read(m_plan.prefix); manifest && m_old != nullptr) {
      auto files = manifest->added_or_changed(m_plan.prefix, "etc");
      for (const auto& file : m_old->carried_files) {
        append_unique(files, file);
      }
      std::erase_if(files, [&](const fs::path& file) { return !os::is_present(m_plan.prefix / file); });
      return files;
    }
    // With no manifest, a file of comments alone is taken to be as it was installed.
    auto files = inspect::Manifest().added_or_changed(m_plan.prefix, "etc");
    std::erase_if(files, [&](const fs::path& file) {
      return matches_any_glob(file.filename().string(), m_recipes.parameters.stock_files) ||
             !Pattern(R"(^\s*[^#\s])").found_in(os::try_read(m_plan.prefix / file).value_or(""));
    });
    return files;
  }

  void carry_file(const fs::path& file, const fs::path& new_tree) {
    auto place = file;
    const auto& host_files = m_recipes.parameters.host_files;
    for (const auto& name : contains(host_files, file.filename().string()) ? host_files : Strings{}) {
      place = os::is_file(new_tree / "etc" / name) ? fs::path("etc") / name : place;
    }
    m_carried.files[place] = m_plan.prefix / file;
    m_carried.findings.push_back({.id = "hand-edit",
                                  .severity = Severity::notice,
                                  .cause = fmt::format("the site's own `{}` is carried over{}", file,
                                                       place == file ? "" : fmt::format(" as `{}`", place))});
  }

  const config::Recipes& m_recipes;
  const Proposal& m_proposal;
  const plan::Plan& m_plan;
  const store::Record* m_old;
  std::vector<plan::Parameter> m_old_parameters;
  Carried m_carried;
  Strings m_profile_lines;
};

} // namespace

Carried settings_to_carry(const Context& context, const Proposal& proposal, const store::Record* old,
                          const fs::path& new_tree) {
  return Carrier(context, proposal, old).collect(new_tree);
}

} // namespace ompiup::deploy
