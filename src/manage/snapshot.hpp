#pragma once

#include "install/context.hpp"
#include "store/record.hpp"
#include "transfer/relocation.hpp"

namespace ompiup::manage {

// A copy of one generation that needs nothing else of its root. Its files still name their old places.
struct Snapshot {
  fs::path tree;
  store::Record record; // with the parameters that are really in its files
  transfer::Places places;
  os::Environment environment; // in which its tools run
};

// The copy has the libraries that ompiup built for it and the programs of its checks, and no link that leads out of it.
// It has no module files and no manifest.
Snapshot take_snapshot(const install::Context& context, const store::Generation& generation, const fs::path& tree);

} // namespace ompiup::manage
