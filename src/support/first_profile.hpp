#pragma once

#include "install/context.hpp"

namespace ompiup::support {

// A commented profile that states what detection finds, so that other hosts of the site plan alike.
std::string first_profile(const install::Context& context, const fs::path& sysroot);

} // namespace ompiup::support
