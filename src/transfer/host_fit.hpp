#pragma once

#include "plan/plan.hpp"
#include "recipe/recipes.hpp"
#include "transfer/tree_archive.hpp"

namespace ompiup::transfer {

// Every program and shared library of a tree, by its path in it.
Paths linked_files(const fs::path& tree);

// The instruction sets that the build's flags allow, beyond those that every processor of its kind has.
Strings processor_features(const plan::Build& build, const recipe::ExportRecipe& recipe,
                           const os::Environment& environment);

// Both give an error for each thing that the tree needs and this host lacks, and a warning where it can do without.
Findings check_processor(const ArchiveIndex& index);
// It also deletes the test programs that could not run here.
Findings check_libraries(const fs::path& tree, const recipe::Recipes& recipes, os::Environment environment);

} // namespace ompiup::transfer
