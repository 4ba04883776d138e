#pragma once

#include "base/path.hpp"

namespace ompiup::yaml {

// A path as it stands in a file, where no shell has been: `~` and variables are expanded, and a relative one is taken
// from `directory`. Throws for a variable that is not set.
fs::path typed_path(const std::string& text, const fs::path& directory);

// For flags and options, which are text but for a path that starts with `~/` or `$HOME/`.
std::string with_home_expanded(const std::string& text);

// One from the command line, where a `$` that is still there is meant.
fs::path flag_path(const std::string& text);

} // namespace ompiup::yaml
