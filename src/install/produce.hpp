#pragma once

#include "install/compile.hpp"
#include "store/writer.hpp"

namespace ompiup::install {

// What is to be made, and what there is already under its name.
struct Order {
  const PlannedInstall& planned;
  const profile::BuildFlags& flags;
  bool force = false;
  bool again = false;
  bool awaits_publish = false;
  CompileElsewhere compile_elsewhere;
  std::optional<store::Generation> live;
  std::vector<store::Generation> shelved;
  std::optional<plan::Plan> foreign; // of a tree at the prefix that was built by hand
};

struct Product {
  store::Generation generation; // its status says whether it passed its checks
  bool compiled = false;
};

// Makes, checks and shelves a new generation. Its binaries come from a generation that has the same, else from the
// binary cache, else from the compiler.
Product produce(const Context& context, const Order& order, source::Source& source, store::Writer& writer,
                PhaseTimes& times);

} // namespace ompiup::install
