#pragma once

#include "base/json.hpp"
#include "base/progress.hpp"
#include "os/environment.hpp"
#include "site/site.hpp"

namespace ompiup::site {

// What the probes find on a compute node.
struct NodeReport {
  std::string host;
  Site hardware;
  Site software;

  Site whole() const;
};

// The two ends of one question. The first runs this program on a node of `profile.slurm`'s partition, where it calls
// the second.
NodeReport probe_partition(const profile::Profile& profile, const os::Environment& environment, Progress& progress);
Json answer_probe(const Json& question, const recipe::Recipes& recipes, const os::Environment& environment);

struct Difference {
  std::string subject;
  std::string here;
  std::string there;
};

std::vector<Difference> site_differences(const Site& here, const Site& there);

} // namespace ompiup::site
