#pragma once

#include "base/progress.hpp"
#include "store/slot.hpp"

namespace ompiup::store {

// The caller of each holds the name's lock.

// Deletes a generation that ompiup built. It vanishes from view in one rename, and what was added to it or edited in
// it by hand is saved before the rest goes.
void discard(const Slot& slot, const Generation& generation, Progress& progress);

// What a killed run left on the shelf, and deleting it.
Paths shelf_litter(const Slot& slot);
void sweep_shelf(const Slot& slot, Progress& progress);

// Takes the name away: first its module, then the live tree, then the rest. An adopted tree is handed back.
void remove_by_journal(const Slot& slot, Progress& progress);
void finish_removal(const Slot& slot, Progress& progress);

// What a removal could not delete, as on NFS while a job had a file open. Such a name is no longer installed.
Strings names_with_remains(const fs::path& root);
Paths remains_of(const Slot& slot);
void delete_remains(const Slot& slot);

constexpr const char* k_staging_stem = ".staging-";

} // namespace ompiup::store
