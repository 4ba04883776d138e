#pragma once

#include "profile/profile.hpp"

namespace ompiup::profile {

// Each lays one section of a profile over what is known so far.
void read_modules(const yaml::Node& node, ModuleSettings& modules);
void read_fixes(const yaml::Node& node, FixSettings& fixes, const recipe::Recipes& recipes);
void read_sources(const yaml::Node& node, SourceSettings& sources);
void read_cache(const yaml::Node& node, Profile& profile);
void read_slurm(const yaml::Node& node, SlurmSettings& slurm);
void read_variables(const yaml::Node& node, std::map<std::string, std::string>& variables);

} // namespace ompiup::profile
