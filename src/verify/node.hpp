#pragma once

#include "site/port.hpp"

namespace ompiup::verify {

// What one node says about itself.
struct Node {
  std::string name; // as Slurm or the host file has it
  std::string host; // as it calls itself
  std::string slurm_name;
  std::string silence; // why it gave no whole answer; empty if it did
  bool has_ended_answer = false;
  std::string memlock; // kilobytes, or "unlimited"
  std::vector<site::Port> ports;
  std::map<fs::path, std::string> sums;
  std::set<std::string> missing_libraries;

  // Its name, with its host name where that is another.
  std::string label() const;
  bool is_renamed_by_slurm() const;
  std::string sum_of(const fs::path& file) const { return sums.contains(file) ? sums.at(file) : ""; }
};

using Nodes = std::vector<Node>;

// The nodes that have a line in this output of node-probe.sh, by host name.
std::map<std::string, Node> parse_probes(const std::string& output, const recipe::Recipes& recipes);

// What is wrong with some nodes. Those with the same fault are named together.
class Complaints {
public:
  void add(const std::string& node, const std::string& fault);
  bool empty() const { return m_nodes.empty(); }
  // "node2, node7: their fault; node3: another"
  std::string text() const;
  const std::map<std::string, std::string>& by_node() const { return m_faults; }

private:
  std::map<std::string, Strings> m_nodes; // by fault
  std::map<std::string, std::string> m_faults;
};

// "a, b, c and 12 more"
std::string some_of(const Strings& names);

} // namespace ompiup::verify
