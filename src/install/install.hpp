#pragma once

#include "install/compile.hpp"
#include "plan/plan.hpp"

namespace ompiup::install {

struct InstallOptions {
  bool force = false;
  bool again = false; // only a build for today's very libraries will do, and the plan alone does not show that
  bool replace = false;
  bool publish = true;
  bool on_slurm = false;
  bool quiet = false; // says nothing unless there is something to do
  CompileElsewhere compile_elsewhere;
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
  std::optional<std::int64_t> slurm_job;
};

// Spec, source, plan, build, check, publish. A failure is in the result, and leaves the live tree as it was.
InstallResult install(const Context& context, const Request& request, const InstallOptions& options);

// Is given each request's result as it comes, with its place among them.
using OnResult = std::function<void(std::size_t index, const InstallResult& result)>;

} // namespace ompiup::install
