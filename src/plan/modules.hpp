#pragma once

#include "plan/plan.hpp"
#include "profile/profile.hpp"

namespace ompiup::plan {

// The module's place and name, and the profile's variables, which replace the recipes'.
void plan_modules(Plan& plan, const profile::ModuleSettings& settings, const Strings& loaded_modules,
                  const recipe::EnvironmentRecipe& recipe);

} // namespace ompiup::plan
