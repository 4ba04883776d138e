#pragma once

#include "deploy/request.hpp"
#include "plan/plan.hpp"

namespace ompiup::deploy {

struct InstallOptions {
  bool force = false;
  bool again = false; // only a build for today's very libraries will do, and the plan alone does not show that
  bool replace = false;
  bool publish = true;
  bool quiet = false; // about the site and the plan
};

struct InstallResult {
  // `restored`: nothing was compiled, because a generation with the same binaries was at hand.
  enum class Outcome { built, restored, unchanged, failed };

  Outcome outcome = Outcome::failed;
  plan::Plan plan; // of the generation, or as far as planning got
  int generation = 0;
  bool live = false;
  std::map<std::string, double> seconds;
  std::optional<Diagnostic> failure;
};

// Spec, source, plan, build, check, publish. A failure is in the result, and leaves the live tree as it was.
InstallResult install(const Context& context, const Request& request, const InstallOptions& options);

} // namespace ompiup::deploy
