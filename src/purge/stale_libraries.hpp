#pragma once

#include "purge/evidence.hpp"

namespace ompiup::purge {

// Judges Open MPI's own libraries by the release that they name, their development link and what they need.
void judge_own_libraries(Survey& survey, const Evidence& evidence);
// Judges PMIx, PRRTE, hwloc and libevent. A site may have put these there itself, so they are stale only if a stale
// release bundles them. Call this after the plug-ins that might need them are judged.
void judge_bundled_libraries(Survey& survey, const Evidence& evidence);
// Marks as stale the support libraries that only stale plug-ins need.
void judge_support_libraries(Survey& survey, const Evidence& evidence);

} // namespace ompiup::purge
