#pragma once

#include "config/recipes.hpp"
#include "diagnose/occupant.hpp"
#include "diagnose/reference_tree.hpp"

namespace ompiup::diagnose {

// What the files of a survey are judged by.
struct Evidence {
  const config::TreeRecipe& tree;
  const config::LeftoverRecipe& recipe;
  const config::ComponentTable& components;
  Occupant occupant;
  std::optional<ReferenceTree> against;
  bool has_manifest = false; // one that describes the occupant
};

} // namespace ompiup::diagnose
