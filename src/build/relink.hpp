#pragma once

#include "base/path.hpp"

namespace ompiup::build {

// Throws if a staged file needs a library of the live tree that the same file in the build tree did not need.
void check_relinks(const fs::path& source, const fs::path& staged, const fs::path& prefix);

} // namespace ompiup::build
