#pragma once

#include "recipe/library_recipe.hpp"
#include "source/resolved.hpp"

namespace ompiup::source {

Resolved resolve_library(const recipe::LibraryRecipe& recipe, const Version& version, const Origins& origins);

// The newest that the recipe pins. Without upstream, the newest that is in `built`, the cache or a mirror directory,
// or else that the distribution packages.
Version newest_library(const recipe::LibraryRecipe& recipe, const Origins& origins, const fs::path& cache,
                       const std::vector<Version>& built);

} // namespace ompiup::source
