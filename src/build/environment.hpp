#pragma once

#include "config/recipes.hpp"
#include "plan/plan.hpp"

namespace ompiup::build {

struct CleanEnvironment {
  os::Environment environment;
  Findings findings; // what was taken out that the user might miss
};

// The caller's environment without what would make a build or a check use anything but the plan's choices.
CleanEnvironment clean_environment(const os::Environment& current, const plan::Plan& plan,
                                   const config::Recipes& recipes);

} // namespace ompiup::build
