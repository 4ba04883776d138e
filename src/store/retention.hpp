#pragma once

#include "store/slot.hpp"

namespace ompiup::store {

// Of the generations that are not live (newest first), those that `keep` has no room for. Places go first to those
// that `rollback` would reach, so that failed builds never push out a good one. Never given up: an adopted tree, the
// one that awaits `publish`, and `spared`.
std::vector<Generation> surplus(std::vector<Generation> shelved, const State& state, int keep, int spared);

} // namespace ompiup::store
