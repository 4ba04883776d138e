#pragma once

#include "install/install.hpp"

namespace ompiup::sync {

// One after another, or through Slurm.
void install_all(const install::Context& context, const std::vector<install::Request>& requests,
                 const install::InstallOptions& options, const install::OnResult& on_result);

// install_all ends with this. The installs are live by then, so a default that cannot be set is only a warning.
void apply_profile_default(const install::Context& context);

} // namespace ompiup::sync
