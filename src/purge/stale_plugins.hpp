#pragma once

#include "purge/evidence.hpp"

namespace ompiup::purge {

// Judges Open MPI's own plug-ins. Call this after its libraries are judged.
void judge_own_plugins(Survey& survey, const Evidence& evidence);
// Judges the plug-ins of PMIx and PRRTE by the version of the library that would load them. Call this after the
// bundled libraries are judged.
void judge_bundled_plugins(Survey& survey, const Evidence& evidence);

} // namespace ompiup::purge
