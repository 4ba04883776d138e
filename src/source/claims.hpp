#pragma once

#include "base/path.hpp"
#include "base/progress.hpp"
#include "base/text.hpp"

#include <optional>

namespace ompiup::source {

// Several roots and locks may share one cache, and upstream deletes its nightlies. So each says in the cache which
// downloads it needs, and that stays true while it has been moved or is not mounted.

// `holder` is a lock file, or the directory of one name in a root. No sums release its claim. It never throws, since
// the cache may be full or another user's.
void claim_downloads(const fs::path& cache, const fs::path& holder, const Strings& sha256s);
// Claims what the lock pins now, and has gc look at it for later changes.
void claim_for_lock(const fs::path& cache, const fs::path& lock_file);

// The sums in a lock, found by their looks, so that one in the midst of a merge keeps the sources of both sides.
Strings sums_in_lock(const fs::path& lock_file);

// What is claimed, but for the names of `own_root`. Null if some claim cannot be known, so that all must stay.
std::optional<Strings> claimed_downloads(const fs::path& cache, const fs::path& own_root, Progress& progress);

} // namespace ompiup::source
