#pragma once

#include "store/slot.hpp"

namespace ompiup::store {

// Makes the generation `next.incoming` live, and `next` the state. Once the journal is written, a crash leaves the
// change for finish_publishing to complete. The caller holds the name's lock.
void publish_by_journal(const Slot& slot, const State& next);
void finish_publishing(const Slot& slot);

} // namespace ompiup::store
