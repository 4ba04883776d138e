#pragma once

#include "base/progress.hpp"
#include "diagnose/leftovers.hpp"

namespace ompiup::deploy {

struct PurgeRequest {
  fs::path prefix;
  fs::path against;
  bool dry_run = false;
  bool no_wait = false;
};

struct PurgeResult {
  diagnose::Leftovers leftovers;
  fs::path quarantine; // where the stale files now are; empty if nothing was moved
};

// Writes nothing to a tree in which nothing is stale.
PurgeResult purge(const PurgeRequest& request, const config::Recipes& recipes, const os::Environment& environment,
                  Progress& progress);
// Takes back the last purge. Gives the paths that were put back, or would be; none if there is no purge to undo.
Paths undo_purge(const PurgeRequest& request, Progress& progress);

} // namespace ompiup::deploy
