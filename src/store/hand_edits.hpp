#pragma once

#include "store/slot.hpp"

namespace ompiup::store {

// The files of a generation that ompiup did not make as they are now, by their paths in the tree.
Paths hand_made_files(const Generation& generation);

// Where those are kept once the generation is gone. Nothing there is ever deleted.
fs::path keep_directory(const Slot& slot, const Record& record);

// The warning, if one is due, about such files outside `etc`, which the next tree will not have.
Findings files_not_inherited(const Generation& live, const Paths& hand_made);

// Copies the edited parameter and module files of a live generation that `next` is about to replace, and says so.
// That includes a module link that an editor turned into a file.
Findings keep_hand_edits(const Slot& slot, const Generation& live, const Generation& next);

} // namespace ompiup::store
