#pragma once

#include "recipe/speed_recipe.hpp"
#include "tree/tree_info.hpp"

namespace ompiup::tree {

struct Comparison {
  std::string aspect;
  std::size_t compared = 0;
  Strings differences;
};

// Whether two of our builds are the same: files, configuration headers, components and machine code. The code holds
// addresses that move with the prefix's length, so it can match only between builds for the same prefix.
std::vector<Comparison> compare_builds(const fs::path& first, const TreeInfo& first_info, const fs::path& second,
                                       const TreeInfo& second_info, const recipe::SpeedRecipe& recipe);

} // namespace ompiup::tree
