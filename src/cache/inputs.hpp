#pragma once

#include "os/environment.hpp"
#include "plan/plan.hpp"
#include "recipe/speed_recipe.hpp"

namespace ompiup::cache {

// A build's input files are those outside its prefix that its arguments, variables and compiler scripts name, with the
// files that those read in turn. What a directory of headers holds belongs to the host's fingerprint instead.

// Those that `build.env` alone names.
std::vector<plan::InputFile> input_files_of(const os::Environment::Variables& variables,
                                            const recipe::SpeedRecipe& recipe);

// `flags` without those that name a file which the build writes, such as a linker's map.
std::string without_outputs(const std::string& flags);

// `file` with the patches and parameter files that configure takes from beside it, if it is a platform file.
Paths with_companions(const fs::path& file);

// The commands that a compiler would run to build a program. They show the flags that a wrapper adds.
std::string driver_commands(const plan::Tool& compiler, os::Environment environment);

// Gives the build its input files, and the digest of what its compilers pass on if they are scripts.
void read_inputs(plan::Build& build, const fs::path& prefix, const os::Environment& environment,
                 const recipe::SpeedRecipe& recipe);

} // namespace ompiup::cache
