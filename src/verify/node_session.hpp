#pragma once

#include "slurm/allocation.hpp"
#include "verify/session.hpp"

namespace ompiup::verify {

constexpr int k_ranks_per_node = 2;

struct NodeFacts {
  std::string slurm_name;
  std::string memlock; // kilobytes, or "unlimited"
  std::map<fs::path, std::string> sums;
};

using Nodes = std::map<std::string, NodeFacts>; // by host name

struct Rank {
  std::string host;
  std::map<std::string, std::string> answers; // by test
  Paths libraries;
};

// One run of the test program across the nodes.
struct Launch {
  std::string name; // "mpirun", "srun-pmix"
  os::Outcome outcome;
  std::vector<Rank> ranks;
  std::set<std::string> selected; // the components that the ranks chose for messages

  Strings answers(const std::string& test) const;
};

// The nodes of one verification, and what is run on them.
class NodeSession {
public:
  NodeSession(Session& session, const NodeRequest& request);

  Session& local() { return m_session; }
  int node_count() const { return m_count; }
  bool is_slurm() const { return m_allocation.has_value(); }
  const fs::path& program() const { return m_program; }

  // Asks each node about itself and `files`. Throws ExitCode::check_failed if some node does not answer.
  Nodes probe(const Paths& files);
  NodeFacts probe_this_host(const Paths& files);
  bool slurm_offers(const std::string& pmi);
  Launch run_mpirun();
  Launch run_srun(const std::string& pmi);

private:
  os::Outcome run(const Strings& arguments, os::Environment::Variables extra = {});
  Strings probe_command(const Paths& files) const;
  Strings srun(int tasks_per_node, const std::string& pmi) const;
  Strings launch_agent() const;
  Launch launch(const std::string& name, Strings arguments);

  Session& m_session;

  Strings m_hosts; // of a host file
  int m_count;
  os::TemporaryDirectory m_shared;
  fs::path m_program;
  std::optional<slurm::Allocation> m_allocation;
};

} // namespace ompiup::verify
