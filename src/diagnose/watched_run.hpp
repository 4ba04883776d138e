#pragma once

#include "os/process.hpp"
#include "recipe/environment_recipe.hpp"

namespace ompiup::diagnose {

struct WatchedRun {
  std::string output;
  std::string ending; // "crashed", "hung for 60s", "exited with status 1"
  std::string backtraces;
};

// Runs the command with launch verbosity on. When a rank crashes, or the command's time is up, it takes the backtrace
// of each rank on this host that uses `tree`, and then stops them all. `gdb_script` may be empty.
WatchedRun watch_run(os::Command command, const fs::path& tree, const fs::path& gdb_script,
                     const recipe::ReportRecipe& recipe);

} // namespace ompiup::diagnose
