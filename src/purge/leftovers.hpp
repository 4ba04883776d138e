#pragma once

#include "recipe/recipes.hpp"

namespace ompiup::purge {

// Paths are relative to the prefix.
struct Leftover {
  fs::path path;
  std::string why;
  bool third_party = false;
};

struct WrongLink {
  fs::path path;
  fs::path from;
  fs::path to;
};

struct Leftovers {
  Version release; // of the install made last
  // In an order in which they can be moved: links before their targets, and directories after their files.
  std::vector<Leftover> stale;
  std::vector<Leftover> suspect; // to be reported and kept
  std::vector<WrongLink> links;

  bool need_purge() const { return !stale.empty() || !links.empty(); }
};

// What does not belong to the Open MPI that was installed last in `prefix`. `against`, unless empty, is the source,
// build or clean install of that Open MPI. Changes nothing, and runs and loads nothing.
Leftovers find_leftovers(const fs::path& prefix, const fs::path& against, const recipe::Recipes& recipes);

} // namespace ompiup::purge
