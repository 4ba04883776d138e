#pragma once

#include "harness/sandbox.hpp"

namespace ompiup::test {

// Runs `rounds` of sixteen mixed commands at once, in which `install` puts the same build under `name` again and
// again, while MPI jobs are started from that name without a pause. Every job and every command must succeed.
// `mpirun_options` are what the launcher needs on this host.
void run_crowd(const Sandbox& box, const std::string& name, const Strings& install, int rounds,
               const std::string& mpirun_options = "");

} // namespace ompiup::test
