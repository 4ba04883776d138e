#pragma once

#include "deploy/installs.hpp"

namespace ompiup::deploy {

// Each gives the generation that is live afterwards.
store::Generation publish(const Context& context, const Reference& reference);
store::Generation roll_back(const Context& context, const std::string& name);
store::Generation make_default(const Context& context, const std::string& name);

void remove_install(const Context& context, const std::string& name);

struct Garbage {
  std::string what;
  fs::path path;
  std::uint64_t bytes = 0;
};

// Surplus generations, the scratch space of killed runs, and downloads and logs that have long been unused.
std::vector<Garbage> collect_garbage(const Context& context, bool dry_run);

} // namespace ompiup::deploy
