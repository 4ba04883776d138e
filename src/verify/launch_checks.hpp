#pragma once

#include "verify/node_session.hpp"

#include <span>

namespace ompiup::verify {

struct LaunchCheck {
  std::string_view name;
  Verdict (*run)(NodeSession& session, const Nodes& nodes, const Launch& launch);
};

// The checks that are made on the job of each launcher.
std::span<const LaunchCheck> launch_checks();

// The fabric faster than TCP that the plan is for; null if there is none.
const recipe::FabricRecipe* planned_fabric(const Session& session);
// A line such as "node ipc1 is the host eng-ipc1" for each node whose Slurm name is not its host name.
Strings renamed_nodes(const Nodes& nodes);
Finding node_name_finding(const Nodes& nodes, Severity severity, const std::string& consequence);
bool went_over_tcp(const Launch& launch);

} // namespace ompiup::verify
