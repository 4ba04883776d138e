#pragma once

#include "plan/plan.hpp"

namespace ompiup::plan {

// Why `next` is not the plan that is installed, such as "UCX 1.14.0 is now 1.16.0". Empty only if it is.
Strings differences(const Plan& installed, const Plan& next);
// With the changes of settings too, which `differences` leaves out where the build differs.
Strings all_differences(const Plan& installed, const Plan& next);

} // namespace ompiup::plan
