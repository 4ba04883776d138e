#pragma once

#include "deploy/context.hpp"
#include "deploy/installs.hpp"
#include "tree/tree_info.hpp"

namespace ompiup::deploy {

struct Diagnosis {
  Subject subject;
  tree::TreeInfo info; // empty if its ompi_info fails
  Findings findings;   // errors first
};

// `target` is NAME, NAME@N or a prefix; empty is the Open MPI on PATH. It changes nothing.
Diagnosis diagnose_install(const Context& context, const std::string& target, const fs::path& sysroot);

} // namespace ompiup::deploy
