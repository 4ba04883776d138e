#pragma once

#include "install/planning.hpp"
#include "store/slot.hpp"

namespace ompiup::install {

// A record of ompiup 1.0 holds no digests of input files, linked files or compiler scripts, so its key is not the
// plan's if the plan has any. Where none of those files has changed since that build, this gives the generation the
// plan's build, in memory only, so that an upgrade compiles nothing.
void recognise_older_records(store::Contents& contents, const PlannedInstall& planned);

} // namespace ompiup::install
