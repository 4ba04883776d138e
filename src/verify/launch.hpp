#pragma once

#include "os/process.hpp"
#include "recipe/environment_recipe.hpp"

#include <set>

namespace ompiup::verify {

struct Rank {
  std::string host;
  std::map<std::string, std::string> answers; // by test
  std::set<fs::path> libraries;

  std::string answer(const std::string& test) const { return answers.contains(test) ? answers.at(test) : ""; }
};

// The messages between one node and the next.
struct Link {
  std::string from; // host names
  std::string to;
  double latency_us = 0;
  double bandwidth_mb_s = 0;
  bool is_tcp = false;
  std::string device; // the network interface or the ports whose counters rose; empty if none did
};

// One run of the test program across the nodes.
struct Launch {
  std::string name; // "mpirun", "srun-pmix"
  os::Outcome outcome;
  std::vector<Rank> ranks;
  std::vector<Link> links;
  std::set<std::string> selected;               // the components that the ranks chose for messages
  std::map<std::string, std::string> protocols; // what their library says it uses, by device; "" stands for any

  // Takes the answers and the verbose lines out of the outcome, so that a failure shows only what explains it.
  static Launch read(const std::string& name, os::Outcome outcome, const recipe::EnvironmentRecipe& recipe);

  Strings answers(const std::string& test) const;
  // Such as "ucx rc_verbs over mlx5_0:1" and "ob1 tcp over eth0".
  std::string transport(const Link& link) const;
};

} // namespace ompiup::verify
