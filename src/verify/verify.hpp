#pragma once

#include "base/progress.hpp"
#include "plan/plan.hpp"
#include "profile/profile.hpp"
#include "tree/check_result.hpp"
#include "tree/tree.hpp"

namespace ompiup::verify {

// Checks on several nodes, through Slurm or else over ssh.
struct NodeRequest {
  int count = 0; // with a host file, 0 is all of its hosts
  fs::path hostfile;
  profile::SlurmSettings slurm;
  fs::path shared_directory; // for the test program; the nodes only read it
  os::Environment caller;    // shows whether ompiup runs inside a Slurm job
  bool is_gate = false;
  Progress* progress = nullptr;
};

struct Speed {
  std::string launcher;
  double latency_us = 0;
  double bandwidth_mb_s = 0;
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
  Findings findings;
  std::string log; // every command that ran, with its output

  bool ok() const { return tree::count_with(checks, tree::CheckResult::Status::fail) == 0; }
};

// Runs every check that is not skipped. It writes only to a scratch directory.
Report run_checks(const Request& request, const recipe::Recipes& recipes, const recipe::Assets& assets);

bool is_local_check(const std::string& id);
// The ids of the local checks, and `nodes`, which stands for all checks across nodes.
Strings check_ids();
// Throws unless each is the id of a check, or `all`.
void validate_check_ids(const Strings& ids);

} // namespace ompiup::verify
