#pragma once

#include "install/cached_build.hpp"
#include "install/decide.hpp"
#include "store/slot.hpp"

namespace ompiup::install {

// A decision, with the facts that it rests on.
struct Assessment {
  Installed installed;
  Decision decision;
};

// What keeps any command from working on the plan's name and prefix. It needs no lock.
std::vector<Diagnostic> obstacles_at(const Context& context, const PlannedInstall& planned);

// Looks at the disk as far as the decision needs, and decides. It changes nothing, so a dry run calls it as it is, and
// the real one under the name's lock.
Assessment assess(const Context& context, const PlannedInstall& planned, const Wishes& wishes, CachedBuild& cache,
                  bool compiles_here);
// The same for an imported plan, which needs neither a cache nor tools.
Assessment assess_import(const Context& context, const PlannedInstall& planned, const Wishes& wishes);

} // namespace ompiup::install
