#pragma once

#include "plan/plan.hpp"
#include "profile/profile.hpp"

namespace ompiup::build {

// These checks find in a second what would otherwise fail minutes into the build. They throw ExitCode::cannot_build.

// The directory to build under: the profile's, or the best local one with room.
fs::path choose_scratch(const profile::BuildSettings& settings, const os::Environment& environment,
                        std::uint64_t bytes);
void require_space(const fs::path& directory, std::uint64_t bytes);
void require_tools(const Strings& tools, const os::Environment& environment);
// Compiles and runs a program with each compiler and its flags, and links one against each planned library.
void try_toolchain(const plan::Build& build, const recipe::Recipes& recipes, const os::Environment& environment,
                   const fs::path& scratch);

} // namespace ompiup::build
