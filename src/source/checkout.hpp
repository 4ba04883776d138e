#pragma once

#include "source/resolved.hpp"

namespace ompiup::source {

// A source directory is only ever read. Its identity is its content, with edits that are not committed.
void resolve_checkout(Resolved& resolved);
// Copies the sources, and leaves what git ignores or a build made. False if the copy is not what was resolved.
bool copy_checkout(const Resolved& resolved, const fs::path& destination);
bool is_git_checkout(const fs::path& directory);

// The version in the VERSION file of `source`. Throws if there is none, for then it is not Open MPI.
Version version_from(const std::optional<std::string>& version_file, const std::string& source);

} // namespace ompiup::source
