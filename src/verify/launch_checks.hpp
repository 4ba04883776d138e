#pragma once

#include "verify/expected_fabric.hpp"
#include "verify/node_session.hpp"

#include <span>

namespace ompiup::verify {

// One launcher's job, and the nodes that it ran on.
struct LaunchedJob {
  Session& session;
  const Nodes& nodes;
  const Launch& launch;
  const ExpectedFabric& fabric;
};

struct LaunchCheck {
  std::string_view name;
  Verdict (*run)(const LaunchedJob& job);
};

// The checks that are made on the job of each launcher.
std::span<const LaunchCheck> launch_checks();

// A failure that names the nodes, followed by `advice` if there is any.
Verdict fail(const Complaints& complaints, const std::string& advice = "");
// A line such as "node ipc1 is the host eng-ipc1" for each node whose Slurm name is not its host name.
Strings renamed_nodes(const Nodes& nodes);
Finding node_name_finding(const Nodes& nodes, Severity severity, const std::string& consequence);

} // namespace ompiup::verify
