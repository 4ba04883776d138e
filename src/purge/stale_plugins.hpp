#pragma once

#include "purge/evidence.hpp"

namespace ompiup::purge {

// Open MPI's own plug-ins. Call it after its libraries are judged.
void judge_own_plugins(Survey& survey, const Evidence& evidence);
// Those of PMIx and PRRTE, by the version of the library that would load them. Call it after that is judged.
void judge_bundled_plugins(Survey& survey, const Evidence& evidence);

} // namespace ompiup::purge
