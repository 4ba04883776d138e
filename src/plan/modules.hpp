#pragma once

#include "config/profile.hpp"
#include "plan/plan.hpp"

namespace ompiup::plan {

// The module's place and name, and the profile's variables, which replace the recipes'.
void plan_modules(Plan& plan, const config::ModuleSettings& settings, const site::Site& site);

} // namespace ompiup::plan
