#pragma once

#include "install/planning.hpp"

namespace ompiup::install {

using PlanByRevision = std::function<PlannedInstall(int revision)>;

// An upgrade of ompiup compiles nothing by itself, and undoes no rollback. So a request is planned by an older revision
// of the recipes if the root or the cache knows the build that those made of it. Null means that `newest` holds.
// `currents` are the plans that the name has in the root.
std::optional<PlannedInstall> plan_from_before_upgrade(const Context& context, const PlannedInstall& newest,
                                                       const std::vector<plan::Plan>& currents,
                                                       const PlanByRevision& plan_by);

} // namespace ompiup::install
