#pragma once

#include "plan/plan.hpp"

namespace ompiup::store {

// What is known about a name apart from any one generation.
struct State {
  fs::path prefix; // empty: in the root
  int last_generation = 0;
  std::vector<int> history;  // the generations that were live before, oldest first
  Strings rejected;          // the keys of the plans, and of the builds, that were rolled back
  Strings rejected_binaries; // their digests, since two builds with one key may differ
  int awaiting = 0;          // the generation that was last built with --no-publish, until it is published
  int keep = 2;

  // These describe the last change of the live tree. A journal is the next state under another file name, so that
  // finishing it is one rename, which needs no free space.
  int incoming = 0;
  int outgoing = 0;
  bool becomes_default = false;

  bool rejects(const plan::Plan& plan) const {
    return contains(rejected, plan.key()) || contains(rejected, plan.build.key);
  }

  void accept(const plan::Plan& plan) {
    std::erase(rejected, plan.key());
    std::erase(rejected, plan.build.key);
  }

  static State read(const fs::path& file);
  void write(const fs::path& file) const;
};

} // namespace ompiup::store
