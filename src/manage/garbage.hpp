#pragma once

#include "install/context.hpp"

namespace ompiup::manage {

struct Garbage {
  std::string what;
  fs::path path;
  std::uint64_t bytes = 0;
};

// Surplus generations, the scratch space of killed runs, and downloads and logs that have long been unused.
std::vector<Garbage> collect_garbage(const install::Context& context, bool dry_run);

} // namespace ompiup::manage
