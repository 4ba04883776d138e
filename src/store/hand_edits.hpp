#pragma once

#include "store/slot.hpp"

namespace ompiup::store {

// The files of a generation that ompiup did not make as they are now, by their paths in the tree.
Paths hand_made_files(const Generation& generation);

// Where those are kept once the generation is gone. Nothing there is ever deleted.
fs::path keep_directory(const Slot& slot, const Record& record);

// Copies the edited parameter and module files of a live generation that is about to be replaced, and says so.
// That includes a module link that an editor turned into a file.
Findings keep_hand_edits(const Slot& slot, const Generation& live);

} // namespace ompiup::store
