#pragma once

#include "purge/last_install.hpp"
#include "purge/reference_tree.hpp"
#include "recipe/recipes.hpp"

namespace ompiup::purge {

// What the files of a survey are judged by.
struct Evidence {
  const recipe::TreeRecipe& tree;
  const recipe::LeftoverRecipe& recipe;
  const recipe::ComponentTable& components;
  LastInstall last_install;
  std::optional<ReferenceTree> against;
  bool has_manifest = false; // true only if the manifest describes the last install
};

} // namespace ompiup::purge
