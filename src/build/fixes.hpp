#pragma once

#include "base/progress.hpp"
#include "recipe/fix_recipe.hpp"

namespace ompiup::build {

// Makes the fix's edits in `source`. A file that has been corrected already is left as it is. Throws
// ExitCode::cannot_build for one that holds neither the fault nor the correction.
void apply_fix(const recipe::Fix& fix, const fs::path& source, Progress& progress);

// The shell command that makes the same edit by hand.
std::string edit_command(const recipe::Edit& edit);

} // namespace ompiup::build
