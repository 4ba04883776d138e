#pragma once

#include "base/progress.hpp"
#include "purge/leftovers.hpp"

namespace ompiup::purge {

struct Surroundings {
  const recipe::Recipes& recipes;
  const os::Environment& environment;
  Progress& progress;
  bool wait = true; // for another purge of the same tree
};

struct PurgeRequest {
  fs::path prefix;
  fs::path against;
  bool dry_run = false;
};

struct PurgeResult {
  Leftovers leftovers;
  fs::path quarantine; // where the stale files now are; empty if nothing was moved
};

// Writes nothing to a tree in which nothing is stale.
PurgeResult purge(const Surroundings& surroundings, const PurgeRequest& request);
// Takes back the last purge. Gives the paths that were put back, or would be; none if there is no purge to undo.
Paths undo_purge(const Surroundings& surroundings, const PurgeRequest& request);

} // namespace ompiup::purge
