#pragma once

#include "recipe/feature_recipe.hpp"
#include "tree/tree_info.hpp"

namespace ompiup::tree {

// What the tree lacks of the proof, such as "no pml/ucx component"; "" if it holds.
std::string unmet_proof(const recipe::Proof& proof, const fs::path& tree, const TreeInfo& info);

} // namespace ompiup::tree
