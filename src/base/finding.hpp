#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace ompiup {

enum class Severity { notice, warning, error };

constexpr std::string_view name_of(Severity severity) {
  switch (severity) {
  case Severity::notice:
    return "notice";
  case Severity::warning:
    return "warning";
  case Severity::error:
    break;
  }
  return "error";
}

// Something the user should know. An error finding in a plan stops the install.
struct Finding {
  std::string id;
  Severity severity = Severity::warning;
  std::string cause;
  std::string fix;
  std::vector<std::string> evidence;
  bool is_brief = false; // its evidence is printed only with -v

  bool operator==(const Finding&) const = default;
};

using Findings = std::vector<Finding>;

inline bool has_error(const Findings& findings) {
  return std::ranges::any_of(findings, [](const Finding& finding) { return finding.severity == Severity::error; });
}

} // namespace ompiup
