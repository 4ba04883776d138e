#pragma once

#include "install/context.hpp"
#include "install/lookup.hpp"
#include "tree/tree_info.hpp"

namespace ompiup::support {

struct Diagnosis {
  install::Subject subject;
  tree::TreeInfo info; // empty if its ompi_info fails
  Findings findings;   // errors first
};

// `target` is NAME, NAME@N or a prefix; empty is the Open MPI on PATH. It mends nothing that it finds.
Diagnosis diagnose_install(const install::Context& context, const std::string& target, const fs::path& sysroot);

} // namespace ompiup::support
