#pragma once

#include "install/planning.hpp"

namespace ompiup::install {

// Throws unless the staged `tree` of a library works, and can drive the fabrics that `owner` counts on it for.
void check_library(const Context& context, const PlannedInstall& owner, const PlannedLibrary& library,
                   const PlannedInstall& build, const fs::path& tree);

} // namespace ompiup::install
