#pragma once

#include <algorithm>
#include <string>
#include <vector>

namespace ompiup::tree {

struct CheckResult {
  enum class Status { pass, fail, skip };

  std::string id;
  Status status = Status::skip;
  std::string detail;
};

using CheckResults = std::vector<CheckResult>;

inline std::size_t count_with(const CheckResults& results, CheckResult::Status status) {
  return static_cast<std::size_t>(std::ranges::count(results, status, &CheckResult::status));
}

} // namespace ompiup::tree
