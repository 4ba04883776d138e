#pragma once

#include "base/progress.hpp"
#include "store/slot.hpp"

namespace ompiup::store {

// The shelved generations that `keep` has no room for, and that can be shown to be safe to delete. It changes nothing.
// Places go first to those that `rollback` would reach, so that failed builds never push out a good one. An adopted
// tree, the one that awaits `publish`, and `spared` always stay.
std::vector<Generation> surplus(const Contents& contents, int keep, int spared, Progress& progress);

} // namespace ompiup::store
