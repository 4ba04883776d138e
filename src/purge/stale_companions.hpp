#pragma once

#include "purge/evidence.hpp"

namespace ompiup::purge {

// Marks as stale what would be useless or broken without the stale libraries and plug-ins: their programs, directories,
// links and libtool archives. Returns each link that must stay and be pointed elsewhere, with its new target.
std::map<fs::path, fs::path> judge_companions(Survey& survey, const Evidence& evidence);

} // namespace ompiup::purge
