#pragma once

#include "deploy/install.hpp"

namespace ompiup::deploy {

// As install(), for all at once: each that must be compiled becomes a Slurm job, and is checked and published here when
// that ends. A job that an earlier run submitted is taken over. SIGINT and SIGTERM cancel the jobs; SIGHUP leaves them.
void install_through_slurm(const Context& context, const std::vector<Request>& requests, const InstallOptions& options,
                           const OnResult& on_result);

} // namespace ompiup::deploy
