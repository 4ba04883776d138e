#pragma once

#include "plan/plan.hpp"

namespace ompiup::plan {

// Adds an error for each path or argument that would not arrive unchanged where the plan sends it.
void refuse_unfit_text(Plan& plan);

} // namespace ompiup::plan
