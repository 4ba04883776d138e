#pragma once

#include "base/path.hpp"

namespace ompiup::build {

// `make install DESTDIR=` links libraries again, and libtool then searches the live prefix too: a new plug-in would
// come to need a library that only the old tree has. This points every libtool script below `source` at the stage.
void confine_relinks(const fs::path& source);

// Throws if a staged file needs a library of the live tree that its twin in the build tree did not need.
void check_relinks(const fs::path& source, const fs::path& staged, const fs::path& prefix);

} // namespace ompiup::build
