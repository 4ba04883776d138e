#pragma once

#include "recipe/tree_recipe.hpp"
#include "store/slot.hpp"

namespace ompiup::store {

// Throws if an install could not, or must not, take the slot's prefix over. `asked` is the --prefix.
void check_prefix(const Slot& slot, const fs::path& asked, const recipe::TreeRecipe& recipe);

} // namespace ompiup::store
