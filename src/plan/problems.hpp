#pragma once

#include "recipe/fix_recipe.hpp"

namespace ompiup::plan {

// One warning for all the release's known wrong results, but for those that have the id of one of `cures`.
Findings known_problems(const std::vector<recipe::Problem>& problems, const recipe::Situation& situation,
                        const Strings& cures);

} // namespace ompiup::plan
