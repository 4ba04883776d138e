#pragma once

#include "os/environment.hpp"
#include "site/site.hpp"

namespace ompiup::site {

// `hardware` is what a job meets on a node, and `software` what a build is made with.
enum class Scope { hardware, software, compilers, all };

// Probes this host, or the image at `sysroot`. Compilers are always the host's.
Site detect(const recipe::Recipes& recipes, const profile::Profile& profile, const os::Environment& environment,
            const fs::path& sysroot = {}, Scope scope = Scope::all);

} // namespace ompiup::site
