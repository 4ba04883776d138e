#pragma once

#include "recipe/tree_recipe.hpp"
#include "store/slot.hpp"

namespace ompiup::store {

enum class Occupant { nothing, ours, built_by_hand };

// What is at the slot's prefix. Throws if an install could not, or must not, take it over. `asked` is the --prefix.
Occupant check_prefix(const Slot& slot, const fs::path& asked, const recipe::TreeRecipe& recipe);

} // namespace ompiup::store
