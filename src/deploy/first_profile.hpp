#pragma once

#include "deploy/context.hpp"

namespace ompiup::deploy {

// A commented profile that states what detection finds, so that other hosts of the site plan alike.
std::string first_profile(const Context& context, const fs::path& sysroot);

} // namespace ompiup::deploy
