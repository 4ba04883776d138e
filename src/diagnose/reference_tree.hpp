#pragma once

#include "config/tree_recipe.hpp"

#include <set>

namespace ompiup::diagnose {

// The plug-ins that `--against DIR` allows: those that a build tree built, that a clean install holds, or whose
// source a source tree has.
struct ReferenceTree {
  fs::path directory;
  std::optional<Version> release;
  std::set<std::string> components; // such as "btl/tcp"

  // Throws if `directory` is none of the three.
  static ReferenceTree read(const fs::path& directory, const config::TreeRecipe& recipe);
  bool has_framework(const std::string& framework) const;
};

} // namespace ompiup::diagnose
