#pragma once

#include "os/environment.hpp"
#include "recipe/tree_recipe.hpp"

namespace ompiup::build {

// The Autoconf on PATH that suits the source: `autoconf`, or else one like `autoconf2.69`. Throws
// ExitCode::cannot_build, and says what to install, if there is none or if another tool that autogen.pl runs is
// missing.
fs::path find_autoconf(const recipe::BuildNeeds& needs, const os::Environment& environment);

// Makes that Autoconf and its sibling programs the ones that their plain names run, through links in `directory`.
void prefer_autoconf(const fs::path& autoconf, const fs::path& directory, os::Environment& environment);

} // namespace ompiup::build
