#pragma once

#include "install/compile.hpp"

namespace ompiup::install {

// Builds the proposal's libraries that the root does not have yet.
void provide_libraries(const Context& context, const PlannedInstall& planned, bool plain, PhaseTimes& times);

} // namespace ompiup::install
