#pragma once

#include "purge/evidence.hpp"

namespace ompiup::purge {

// What would be useless or broken without the stale libraries and plug-ins: their programs, directories, links and
// libtool archives. Gives each link that must stay and be pointed elsewhere, with its new target.
std::map<fs::path, fs::path> judge_companions(Survey& survey, const Evidence& evidence);

} // namespace ompiup::purge
