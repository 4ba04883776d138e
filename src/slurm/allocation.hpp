#pragma once

#include "base/progress.hpp"
#include "os/scratch.hpp"
#include "slurm/client.hpp"

#include <future>

namespace ompiup::slurm {

// Nodes to run on: those of the job that this process is in, or else its own, which are given back on destruction.
class Allocation {
public:
  // With no count, it takes all nodes of that job, or as many of the partition as are free.
  Allocation(const profile::SlurmSettings& settings, const os::Environment& environment, std::optional<int> count,
             int tasks_per_node, Progress& progress);
  Allocation(const Allocation&) = delete;
  Allocation& operator=(const Allocation&) = delete;
  ~Allocation();

  // By which srun and mpirun know the nodes.
  const os::Environment::Variables& variables() const { return m_variables; }
  const Strings& nodes() const { return m_nodes; }
  // With no count, the rest of the partition.
  const Strings& nodes_not_had() const { return m_nodes_not_had; }

private:
  void allocate(const Client& client, int least, int most, int tasks_per_node, Progress& progress);
  void take_variables(const os::Environment& environment);

  os::Environment::Variables m_variables;
  Strings m_nodes;
  Strings m_nodes_not_had;
  std::optional<os::Scratch> m_scratch;
  std::future<os::Outcome> m_salloc;
};

} // namespace ompiup::slurm
