#pragma once

#include "install/install.hpp"

namespace ompiup::remote {

// As install(), for all at once: each that must be compiled becomes a Slurm job, and is checked and published here when
// that ends. A job that an earlier run submitted is taken over. SIGINT and SIGTERM cancel the jobs; SIGHUP leaves them.
void install_through_slurm(const install::Context& context, const std::vector<install::Request>& requests,
                           const install::InstallOptions& options, const install::OnResult& on_result);

} // namespace ompiup::remote
