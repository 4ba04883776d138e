#pragma once

#include "recipe/library_recipe.hpp"
#include "source/resolved.hpp"

namespace ompiup::source {

Resolved resolve_library(const recipe::LibraryRecipe& recipe, const Version& version, const Origins& origins);
// For what Source::pack_unpacked made of a library on another host.
Resolved resolve_packed_library(const fs::path& archive, const Version& version);

// Whether it is in the cache or a mirror directory, and whether the distribution can be asked for it.
bool is_at_hand(const Resolved& library, const fs::path& cache);
bool is_packaged(const Resolved& library);

} // namespace ompiup::source
