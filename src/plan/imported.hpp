#pragma once

#include "plan/planner.hpp"

namespace ompiup::plan {

// The plan of an exported tree, as this site will have it. Its build stays as it was. Its parameters and variables
// stay too, unless the profile has others, and the profile alone says where its modules go. Pure, like make_plan.
Plan plan_imported(Plan exported, const Target& target, const profile::Profile& profile,
                   const recipe::Recipes& recipes);

} // namespace ompiup::plan
