#pragma once

#include "config/profile.hpp"
#include "inspect/check_result.hpp"
#include "inspect/tree.hpp"
#include "plan/plan.hpp"

namespace ompiup::verify {

struct Request {
  inspect::Tree tree;
  const plan::Plan* plan = nullptr; // null for a tree that ompiup did not build
  config::CheckSettings settings;
  os::Environment environment; // already clean
};

struct Report {
  inspect::CheckResults checks;
  Findings findings;
  std::string log; // every command that ran, with its output

  bool ok() const { return inspect::count_with(checks, inspect::CheckResult::Status::fail) == 0; }
};

// Runs every check that is not skipped. It writes only to a scratch directory.
Report run_checks(const Request& request, const config::Recipes& recipes, const config::Assets& assets);

// Throws unless each is the id of a check, or `all`.
void validate_check_ids(const Strings& ids);

} // namespace ompiup::verify
