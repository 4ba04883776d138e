#pragma once

#include "install/request.hpp"

namespace ompiup::support {

struct BisectRequest {
  std::string good;
  std::string bad;
  std::string command;
  int timeout_seconds = 600;
  profile::BuildFlags flags;
};

enum class Verdict { good, bad, skip };

std::string name_of(Verdict verdict);

struct Bisection {
  struct Step {
    std::string spec;
    Verdict verdict = Verdict::skip;
  };

  std::string last_good;
  std::string first_bad;
  Strings untested; // between those two; any of them may be the first bad one
  std::vector<Step> steps;
};

// Builds in a root of its own in the cache, with no checks and no modules. An interrupted search goes on where it was.
Bisection bisect(const install::Context& context, const BisectRequest& request);

} // namespace ompiup::support
