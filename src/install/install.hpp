#pragma once

#include "install/compile.hpp"
#include "install/examine.hpp"
#include "plan/plan.hpp"

namespace ompiup::install {

struct InstallOptions {
  bool force = false;
  bool rebuild = false;
  bool replace = false;
  bool publish = true;
  bool on_slurm = false;
  bool dry_run = false;
  bool quiet = false; // says nothing unless there is something to do
  CompileElsewhere compile_elsewhere;
};

struct InstallResult {
  // `restored` means that nothing was compiled. After a dry run, the outcome is the one that is to be expected.
  enum class Outcome { built, restored, unchanged, failed };

  Outcome outcome = Outcome::failed;
  std::optional<Decision> decision; // null if it failed before one was made
  plan::Plan plan;                  // of the generation, or as far as planning got
  int generation = 0;
  bool live = false;
  std::map<std::string, double> seconds;
  std::optional<Diagnostic> failure;
  std::optional<std::int64_t> slurm_job;
};

// What an install of this plan would do now. It changes nothing.
Assessment foresee(const Context& context, const PlannedInstall& planned, const InstallOptions& options);

// Resolves, plans, decides, and carries the decision out. A failure is in the result, and leaves the live tree as it
// was.
InstallResult install(const Context& context, const Request& request, const InstallOptions& options);

// Is given each request's result as it comes, with its place among them.
using OnResult = std::function<void(std::size_t index, const InstallResult& result)>;

} // namespace ompiup::install
