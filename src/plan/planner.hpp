#pragma once

#include "plan/features.hpp"

#include <climits>

namespace ompiup::plan {

// What is to be installed, and where.
struct Target {
  std::string name;
  Version version;
  std::string resolved_spec;
  bool development = false;
  fs::path prefix;
  Source source;
  std::vector<Patch> patches;
  std::string templates_digest; // so that a changed template is a changed setting
  int revision = INT_MAX;       // rules and fixes that came later are left out
};

// Pure: it reads nothing but its arguments. What would stop an install comes back as error findings.
Plan make_plan(const Target& target, const Inputs& inputs);

} // namespace ompiup::plan
