#pragma once

#include "install/install.hpp"

namespace ompiup::sync {

// One after another, or through Slurm.
void install_all(const install::Context& context, const std::vector<install::Request>& requests,
                 const install::InstallOptions& options, const install::OnResult& on_result);

} // namespace ompiup::sync
