#pragma once

#include "profile/profile.hpp"

namespace ompiup::profile {

// `load_modules` and `compiler`, which a toolchain and a profile both have.
std::vector<yaml::Field> toolchain_fields(Profile& profile);
void read_toolchains(const yaml::Node& node, Profile& profile);

// Does nothing for an empty name, and throws for one that the profile does not define.
void apply_toolchain(Profile& profile, std::string name);

// Throws unless it can be the name of one of the site's modules.
void validate_module_name(const std::string& name);

} // namespace ompiup::profile
