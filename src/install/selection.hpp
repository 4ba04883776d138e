#pragma once

#include "install/lookup.hpp"

namespace ompiup::install {

// The live generation of every name that can be read.
std::vector<store::Generation> live_generations(const Context& context);

// Whether `wanted`, which is a name, a spec, a release or a series, can stand for this plan.
bool stands_for(const std::string& wanted, const plan::Plan& plan, const std::string& spec);
// The one that is called `wanted`, or else the newest that it stands for. A release comes before any snapshot, and a
// production build before any debug build.
std::optional<store::Generation> best_match(const std::string& wanted, std::vector<store::Generation> generations);

// The name of the newest install of a series such as `5.0`, unless an install has that very name. Any other text stays.
std::string name_for(const Context& context, const std::string& wanted);

// What the profile's `default` names: one generation in each directory of modules that has a match.
std::vector<store::Generation> profile_defaults(const Context& context);

} // namespace ompiup::install
