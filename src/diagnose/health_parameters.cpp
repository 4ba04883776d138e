#include "diagnose/health.hpp"
#include "os/files.hpp"
#include "plan/parameters.hpp"

namespace ompiup::diagnose {
namespace {

std::string shown_setting(const GivenParameter& given) {
  return fmt::format("{} = {} ({})", given.name, given.value, given.origin);
}

// A parameter file has no quoting and no comments after a value. The whole rest of the line is the value.
std::optional<Finding> misquoted(const GivenParameter& given) {
  static const Pattern k_marks(R"(^["']|^\xe2\x80[\x98\x9c]|\s#)");
  if (!k_marks.found_in(given.value)) {
    return std::nullopt;
  }
  return Finding{.id = "misquoted-parameter",
                 .cause = fmt::format("the quotes or the comment after `{} =` become part of its value", given.name),
                 .fix = "take them out; a comment needs a line of its own",
                 .evidence = {shown_setting(given)}};
}

std::optional<Finding> fatal_selection(const Examination& exam, const GivenParameter& given) {
  if (!exam.recipes.components.lists_framework(given.name)) {
    return std::nullopt;
  }
  Finding finding{.id = "fatal-parameter", .severity = Severity::error, .evidence = {shown_setting(given)}};
  if (given.value.find('^', 1) != std::string::npos) {
    finding.cause = fmt::format("`{}` has a `^` that does not stand first", given.name);
    finding.fix = "write one `^` at the very start to exclude the whole list, or none";
    return finding;
  }
  if (given.value.starts_with('^')) {
    return std::nullopt;
  }
  for (const auto& name : split(given.value, ", ")) {
    const auto translated = plan::translate_parameter(given.name, name, exam.tree.version, exam.recipes).value;
    const auto is_built = [&](const std::string& each) {
      return exam.info.components.contains(given.name + "/" + each);
    };
    const bool is_alias = std::ranges::any_of(exam.recipes.parameters.renamed_components, [&](const auto& each) {
      return each.old_name_works && each.from == given.name + "/" + name && each.releases.contains(exam.tree.version);
    });
    if (!is_built(translated) || (translated != name && !is_alias)) {
      finding.cause =
          fmt::format("`{}` asks for `{}`, which this build does not have, so every job aborts", given.name, name);
      finding.fix = is_built(translated) ? fmt::format("write `{}`", translated) : "take it out of the list";
      return finding;
    }
  }
  return std::nullopt;
}

std::optional<Finding> unknown(const Examination& exam, const GivenParameter& given) {
  const auto& info = exam.info;
  const auto translated = plan::translate_parameter(given.name, given.value, exam.tree.version, exam.recipes);
  const bool is_in_recipes = std::ranges::any_of(exam.recipes.parameters.renamed, [&](const auto& names) {
    return translated.name == given.name && find_named(names, given.name) != nullptr;
  });
  // ompi_info lists only the parameters of components that it could load.
  const auto parts = split(given.name, "_");
  const auto component = parts.size() > 2 ? parts[0] + "/" + parts[1] : "";
  const bool is_for_other_hosts =
      exam.recipes.components.lists(component) && !translated.name.empty() && !info.components.contains(component);
  if (info.parameters.contains(given.name) || info.launcher_parameters.contains(given.name) || is_in_recipes ||
      is_for_other_hosts) {
    return std::nullopt;
  }

  const bool is_renamed = !translated.name.empty() && translated.name != given.name;
  return Finding{.id = "unknown-parameter",
                 .cause = fmt::format("this build does not know `{}`, and ignores it", given.name),
                 .fix = is_renamed ? fmt::format("this release calls it `{}`", translated.name)
                                   : suggest(given.name, keys_of(info.parameters),
                                             "`ompi_info --all` lists the names that it knows"),
                 .evidence = {shown_setting(given)}};
}

std::optional<Finding> first_fault(const Examination& exam, const GivenParameter& given) {
  if (given.from_file) {
    if (auto finding = misquoted(given)) {
      return finding;
    }
  }
  // The other tests need the answers of ompi_info, which may have failed.
  if (exam.info.parameters.empty()) {
    return std::nullopt;
  }
  if (auto finding = fatal_selection(exam, given)) {
    return finding;
  }
  return unknown(exam, given);
}

} // namespace

std::vector<GivenParameter> given_parameters(const Examination& exam) {
  fs::path etc = exam.info.property("path:sysconfdir");
  if (etc.empty()) {
    etc = exam.tree.path / "etc";
  }
  Paths files;
  for (const auto& name : exam.recipes.parameters.files_of(exam.tree.version)) {
    files.push_back(etc / name);
  }
  files.push_back(exam.shell.home() / tree::k_user_parameter_file);
  std::vector<GivenParameter> given;
  for (const auto& file : files) {
    for (const auto& [name, value] : tree::parse_parameter_file(os::try_read(file).value_or(""))) {
      given.push_back({.name = name, .value = value, .origin = file.string(), .from_file = true});
    }
  }
  for (const auto& [variable, value] : exam.shell.variables()) {
    if (const auto name = Pattern("(?:OMPI|PRTE)_MCA_(.+)").parse(variable)) {
      given.push_back({.name = name->front(), .value = value, .origin = variable});
    }
  }
  return given;
}

Findings examine_parameters(const Examination& exam) {
  std::map<std::string, GivenParameter> in_effect;
  for (const auto& given : given_parameters(exam)) {
    in_effect[given.name] = given;
  }
  Findings findings;
  for (const auto& [name, given] : in_effect) {
    if (const auto finding = first_fault(exam, given)) {
      findings.push_back(*finding);
    }
  }
  return findings;
}

} // namespace ompiup::diagnose
