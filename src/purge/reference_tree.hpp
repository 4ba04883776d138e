#pragma once

#include "recipe/tree_recipe.hpp"

#include <set>

namespace ompiup::purge {

// The plug-ins that `--against DIR` allows: those that a build tree built, that a clean install holds, or whose
// source a source tree has.
struct ReferenceTree {
  fs::path directory;
  std::optional<Version> release;
  std::set<std::string> components; // such as "btl/tcp"

  // Throws if `directory` is none of the three.
  static ReferenceTree read(const fs::path& directory, const recipe::TreeRecipe& recipe);
  bool has_framework(const std::string& framework) const;
};

} // namespace ompiup::purge
