#pragma once

#include "config/profile.hpp"

namespace ompiup::config {

// Each lays one section of a profile over what is known so far.
void read_modules(const Node& node, ModuleSettings& modules);
void read_sources(const Node& node, SourceSettings& sources);
void read_cache(const Node& node, Profile& profile);
void read_slurm(const Node& node, SlurmSettings& slurm);
void read_variables(const Node& node, std::map<std::string, std::string>& variables);

} // namespace ompiup::config
