#pragma once

#include "base/progress.hpp"
#include "plan/plan.hpp"
#include "profile/profile.hpp"
#include "tree/check_result.hpp"
#include "tree/tree.hpp"

namespace ompiup::verify {

// Checks on several nodes, through Slurm or else over ssh.
struct NodeRequest {
  std::optional<int> count; // without one, all nodes of the host file, the surrounding job or the partition
  fs::path hostfile;
  profile::SlurmSettings slurm;
  Strings fabrics;          // that the profile names
  Paths shared_directories; // the test program goes into the first that the nodes can read
  os::Environment caller;   // shows whether ompiup runs inside a Slurm job
  bool is_gate = false;
  Progress* progress = nullptr;
};

struct Speed {
  std::string launcher;
  double latency_us = 0;
  double bandwidth_mb_s = 0;
  std::string transport;
  std::string device;
};

struct OddNode {
  std::string node;
  std::string check;
  std::string fault;
};

struct Request {
  tree::Tree tree;
  const plan::Plan* plan = nullptr; // null for a tree that ompiup did not build
  profile::CheckSettings settings;
  os::Environment environment; // already clean
  std::optional<NodeRequest> nodes;
};

struct Report {
  tree::CheckResults checks;
  std::vector<Speed> speeds;
  std::vector<OddNode> odd_nodes;
  Findings findings;
  std::string log; // every command that ran, with its output

  bool ok() const { return tree::count_with(checks, tree::CheckResult::Status::fail) == 0; }
};

// Runs every check that is not skipped. It writes only to a scratch directory.
Report run_checks(const Request& request, const recipe::Recipes& recipes, const recipe::Assets& assets);

// Leaves the programs of the checks in `directory`, for a host that cannot compile them. Later releases of ompiup run
// those, so their arguments and answers are part of the format of an exported archive.
void build_programs(const Request& request, const recipe::Recipes& recipes, const recipe::Assets& assets,
                    const fs::path& directory);

bool is_local_check(const std::string& id);
// The ids of the local checks, and `nodes`, which stands for all checks across nodes.
Strings check_ids();
// Throws unless each is the id of a check, or `all`.
void validate_check_ids(const Strings& ids);

} // namespace ompiup::verify
