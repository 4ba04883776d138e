#pragma once

#include "install/context.hpp"
#include "store/record.hpp"

namespace ompiup::install {

// The profile of each entry of `installs` that `sync` may have made this install from.
std::vector<profile::Profile> listed_profiles(const Context& context, const store::Record& record);

// What today's profile says for an existing install: the overrides of its release, and its entry if it has one.
profile::Profile profile_for(const Context& context, const store::Record& record);

} // namespace ompiup::install
