#pragma once

#include "plan/plan.hpp"
#include "profile/profile.hpp"

namespace ompiup::plan {

// Joins it to an earlier argument of the same option, if that option takes a list.
void add_argument(Plan& plan, const std::string& argument, const std::string& why, const recipe::OptionRecipe& recipe);

// Adds a recipe's argument, unless the release does not know it.
void add_recipe_option(Plan& plan, const std::string& argument, const std::string& why,
                       const recipe::OptionRecipe& recipe);

// Adds the user's own arguments, which replace any of ours for the same option, and warns about those that the
// release does not know.
void add_user_options(Plan& plan, const std::vector<profile::OptionRequest>& requests,
                      const recipe::OptionRecipe& recipe);

} // namespace ompiup::plan
