#pragma once

#include "config/feature_recipe.hpp"
#include "inspect/tree_info.hpp"

namespace ompiup::inspect {

// What the tree lacks of the proof, such as "no pml/ucx component"; "" if it holds.
std::string unmet_proof(const config::Proof& proof, const fs::path& tree, const TreeInfo& info);

} // namespace ompiup::inspect
