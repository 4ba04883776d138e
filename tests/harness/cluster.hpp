#pragma once

#include "harness/sandbox.hpp"

namespace ompiup::test {

// A real Slurm cluster of two nodes, from tests/tools/slurm-cluster. While it lives, the sandbox's ompiup runs on its
// login host. It needs root.
class Cluster {
public:
  explicit Cluster(Sandbox& box);

  // `host` is login, eng-ipc1 or eng-ipc2.
  Result shell(const std::string& host, const std::string& script) const;
  // The states of all the jobs that there have been, oldest first.
  Strings job_states() const;

private:
  Strings enter(const std::string& host) const;

  Sandbox& m_box;
  Background m_daemons;
  fs::path m_state;
};

// The status of each check of a `verify`, by id.
std::map<std::string, std::string> statuses(const Json& report);

} // namespace ompiup::test
