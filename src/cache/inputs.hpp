#pragma once

#include "os/environment.hpp"
#include "plan/plan.hpp"
#include "recipe/speed_recipe.hpp"

namespace ompiup::cache {

// The files outside `prefix` that the build's arguments and variables name, with the files that those read in turn.
// Directories are not among them: what a directory of headers holds belongs to the host's fingerprint.
std::vector<plan::InputFile> input_files(const plan::Build& build, const fs::path& prefix,
                                         const recipe::SpeedRecipe& recipe);

// `file` with the patches and parameter files that configure takes from beside it, if it is a platform file.
Paths with_companions(const fs::path& file);

// The commands that a compiler would run to build a program. They show the flags that a wrapper adds.
std::string driver_commands(const plan::Tool& compiler, os::Environment environment);

// A digest of those commands for each compiler that is a script. It is empty if none is.
std::string wrappers_digest(const plan::Build& build, const os::Environment& environment);

} // namespace ompiup::cache
