#pragma once

#include "store/slot.hpp"

namespace ompiup::store {

// The files of a generation that ompiup did not make as they are now, by their paths in the tree.
Paths hand_made_files(const Generation& generation);

// Where those are kept once the generation is gone. Nothing there is ever deleted.
fs::path keep_directory(const Slot& slot, const Record& record);

// `wanted`, or a numbered name beside it if another file is kept there already. It exists only if it holds a copy of
// `file`.
fs::path place_to_keep(const fs::path& file, const fs::path& wanted);

// The digests of the files in a tree's `etc`, for Record::settings_seen.
Strings settings_digests(const fs::path& tree);

// The warning, if one is due, about such files outside `etc`, which the next tree will not have.
Findings files_not_inherited(const Generation& live, const Paths& hand_made);

// Copies the edited parameter and module files of a live generation that `next` is about to replace, and says so.
// That includes a module link that an editor turned into a file.
Findings keep_hand_edits(const Slot& slot, const Generation& live, const Generation& next);

} // namespace ompiup::store
