#pragma once

#include "os/environment.hpp"
#include "site/site.hpp"

namespace ompiup::site {

// Probes this host, or the image at `sysroot`. Compilers are always the host's.
Site detect(const config::Recipes& recipes, const config::Profile& profile, const os::Environment& environment,
            const fs::path& sysroot = {});

} // namespace ompiup::site
