#pragma once

#include "install/compile.hpp"

namespace ompiup::install {

// Builds those of the plan's libraries that the root does not have yet: side by side where they use none of each other,
// or one after another through `elsewhere`, if that is given.
void provide_libraries(const Context& context, const PlannedInstall& planned, const CompileElsewhere& elsewhere,
                       PhaseTimes& times);

} // namespace ompiup::install
