#pragma once

#include "plan/plan.hpp"
#include "recipe/recipes.hpp"

namespace ompiup::build {

struct CleanEnvironment {
  os::Environment environment;
  Findings findings; // what was taken out that the user might miss
};

// The caller's environment without what would make a build or a check use anything but the plan's choices.
CleanEnvironment clean_environment(const os::Environment& current, const plan::Build& build,
                                   const recipe::Recipes& recipes);

} // namespace ompiup::build
