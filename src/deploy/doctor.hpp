#pragma once

#include "deploy/context.hpp"
#include "inspect/tree.hpp"

namespace ompiup::deploy {

struct Diagnosis {
  inspect::Tree tree;
  Findings findings; // errors first
};

// `target` is NAME, NAME@N or a prefix; empty is the Open MPI on PATH. It changes nothing.
Diagnosis diagnose_install(const Context& context, const std::string& target, const fs::path& sysroot);

} // namespace ompiup::deploy
