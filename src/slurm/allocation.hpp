#pragma once

#include "base/progress.hpp"
#include "os/scratch.hpp"
#include "slurm/client.hpp"

#include <future>

namespace ompiup::slurm {

// Nodes to run on: those of the job that this process is in, or else its own, which are given back on destruction.
class Allocation {
public:
  Allocation(const profile::SlurmSettings& settings, const os::Environment& environment, int nodes, int tasks_per_node,
             Progress& progress);
  Allocation(const Allocation&) = delete;
  Allocation& operator=(const Allocation&) = delete;
  ~Allocation();

  // By which srun and mpirun know the nodes.
  const os::Environment::Variables& variables() const { return m_variables; }

private:
  void allocate(const Client& client, int nodes, int tasks_per_node, Progress& progress);
  void take_variables(const os::Environment& environment);

  os::Environment::Variables m_variables;
  std::optional<os::Scratch> m_scratch;
  std::future<os::Outcome> m_salloc;
};

} // namespace ompiup::slurm
