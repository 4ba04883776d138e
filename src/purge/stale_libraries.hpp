#pragma once

#include "purge/evidence.hpp"

namespace ompiup::purge {

// Open MPI's own libraries, by the release they name, their development link and what they need.
void judge_own_libraries(Survey& survey, const Evidence& evidence);
// PMIx, PRRTE, hwloc and libevent. A site may have put these there itself, so they go only with a stale release that
// bundles them. Call it after the plug-ins that might need them are judged.
void judge_bundled_libraries(Survey& survey, const Evidence& evidence);
// Those that only stale plug-ins need.
void judge_support_libraries(Survey& survey, const Evidence& evidence);

} // namespace ompiup::purge
