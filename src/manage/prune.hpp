#pragma once

#include "sync/sync.hpp"

namespace ompiup::manage {

// Removes the unlisted installs that the profile in effect made, and gives their names. After a failed sync it removes
// nothing, since what was meant to replace them may be missing.
Strings prune_unlisted(const install::Context& context, const sync::SyncReport& report, bool dry_run);

} // namespace ompiup::manage
