#pragma once

#include "store/slot.hpp"

namespace ompiup::store {

// Notes in a new generation's record which root it belongs to.
void mark_owner(Record& record, const fs::path& root);

// Throws unless the slot's root can show that the name's trees are its own. A copy of a root has the state of the
// original, which leads to the original's prefixes and module files.
void require_ownership(const Slot& slot);

} // namespace ompiup::store
