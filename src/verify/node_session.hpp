#pragma once

#include "slurm/allocation.hpp"
#include "verify/launch.hpp"
#include "verify/node.hpp"
#include "verify/session.hpp"

namespace ompiup::verify {

constexpr int k_ranks_per_node = 2;

// What each node is asked, besides its name, limits and ports.
struct Questions {
  Paths sums;
  Paths linked; // programs and plug-ins, whose libraries it is to have
};

// The nodes of one verification, and what is run on them.
class NodeSession {
public:
  NodeSession(Session& session, const NodeRequest& request);

  Session& local() { return m_session; }
  bool is_slurm() const { return m_allocation.has_value(); }
  std::size_t node_count() const { return m_names.size(); }
  // From now on, only these nodes are used.
  void keep_only(const Nodes& nodes);

  fs::path program() const { return m_shared->path() / "check"; }
  // Moves the program to the next of the request's directories. Returns false if there is none.
  bool move_program();

  // Asks all nodes at once, and waits for each for a limited time.
  Nodes probe(const Questions& questions);
  Node probe_this_host(const Questions& questions);
  bool slurm_offers(const std::string& pmi);
  Launch run_mpirun();
  Launch run_srun(const std::string& pmi);

private:
  void take_hosts(const NodeRequest& request);
  void take_allocation(const NodeRequest& request);
  os::Command command(const Strings& arguments, os::Environment::Variables extra = {}) const;
  os::Outcome run(const os::Command& command);
  Strings probe_arguments(const Questions& questions) const;
  os::Command probe_command(const Strings& names, const Questions& questions) const;
  std::map<std::string, Node> probe_in_one_step(const Questions& questions);
  Strings srun(const Strings& names, int tasks_per_node, const std::string& pmi) const;
  Strings launch_agent() const;
  Launch launch(const std::string& name, Strings arguments);

  Session& m_session;
  Strings m_names;
  bool m_uses_whole_allocation = false;
  Paths m_other_directories;
  std::optional<os::TemporaryDirectory> m_shared;
  std::optional<slurm::Allocation> m_allocation;
};

} // namespace ompiup::verify
