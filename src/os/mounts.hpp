#pragma once

#include "base/path.hpp"

namespace ompiup::os {

// The mount points at or below `directory`, with links resolved. Bind mounts are among them, although they have the
// device number of the file system around them.
Paths mounts_within(const fs::path& directory);
// Throws if there is one, since renaming the directory would take the mount along and deleting it would empty the
// mount.
void require_no_mounts(const fs::path& directory);

} // namespace ompiup::os
