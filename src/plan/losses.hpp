#pragma once

#include "plan/plan.hpp"

namespace ompiup::plan {

// What users of `live` would lose if `next` replaced it, one line each.
Strings losses(const Plan& live, const Plan& next);

} // namespace ompiup::plan
