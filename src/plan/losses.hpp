#pragma once

#include "plan/plan.hpp"

namespace ompiup::plan {

// A profile that was in effect for `live`, and is not for `next`.
std::optional<std::string> unread_profile(const Plan& live, const Plan& next);

// The error that lists what users of `live` would lose if `next` replaced it; null if they would lose nothing.
std::optional<Finding> downgrade(const Plan& live, const Plan& next);

} // namespace ompiup::plan
