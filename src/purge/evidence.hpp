#pragma once

#include "purge/occupant.hpp"
#include "purge/reference_tree.hpp"
#include "recipe/recipes.hpp"

namespace ompiup::purge {

// What the files of a survey are judged by.
struct Evidence {
  const recipe::TreeRecipe& tree;
  const recipe::LeftoverRecipe& recipe;
  const recipe::ComponentTable& components;
  Occupant occupant;
  std::optional<ReferenceTree> against;
  bool has_manifest = false; // one that describes the occupant
};

} // namespace ompiup::purge
