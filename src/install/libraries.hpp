#pragma once

#include "install/compile.hpp"

namespace ompiup::install {

// Builds those of the plan's libraries that the root does not have yet.
void provide_libraries(const Context& context, const PlannedInstall& planned, PhaseTimes& times);

} // namespace ompiup::install
