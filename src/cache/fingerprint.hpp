#pragma once

#include "os/environment.hpp"
#include "plan/plan.hpp"
#include "recipe/speed_recipe.hpp"

namespace ompiup::cache {

struct Fingerprint {
  std::string digest;
  std::string without_drivers; // what it was in older caches, before it covered the commands that the compilers run

  bool operator==(const Fingerprint&) const = default;
};

// A digest of all of this host that could shape the plan's binaries: the compilers and their
// helpers, their built-in macros, every header that they can find, and the libraries. configure builds in whatever it
// finds, so no smaller set is safe. Null if the compiler does not say where it looks.
std::optional<Fingerprint> fingerprint(const plan::Build& build, const fs::path& prefix,
                                       const os::Environment& environment, const recipe::SpeedRecipe& recipe);

} // namespace ompiup::cache
