#pragma once

#include "recipe/tree_recipe.hpp"
#include "tree/manifest.hpp"

namespace ompiup::tree {

// A search path that led to the PMIx, hwloc or libevent of a tree would put them ahead of the system's for every
// program, srun included. So a tree that bundles them gets this directory, with links to MPI's own files alone.
inline const fs::path k_own_files = k_metadata / "mpi";

bool bundles_libraries(const fs::path& tree, const recipe::TreeRecipe& recipe);
// Makes k_own_files anew, if the tree needs it.
void link_own_files(const fs::path& tree, const recipe::TreeRecipe& recipe);

} // namespace ompiup::tree
