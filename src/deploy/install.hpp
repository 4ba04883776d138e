#pragma once

#include "config/build_flags.hpp"
#include "config/spec.hpp"
#include "deploy/context.hpp"
#include "plan/plan.hpp"

namespace ompiup::deploy {

struct InstallOptions {
  bool force = false;
  bool replace = false;
  bool publish = true;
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
InstallResult install(const Context& context, const config::Spec& spec, const config::BuildFlags& flags,
                      const InstallOptions& options);

} // namespace ompiup::deploy
