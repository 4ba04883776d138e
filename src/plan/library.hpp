#pragma once

#include "plan/features.hpp"

namespace ompiup::plan {

// A library that ompiup builds for an install. Its prefix is named after all that shapes it, but for the compiler:
// so one build serves every toolchain.
struct LibraryPlan {
  Plan plan; // with no compiler yet
  site::LibraryCopy copy;
};

// `features` are Open MPI's own, as they are planned. `environment_digest` stands for `build.env`, and is empty
// without.
LibraryPlan plan_library(const recipe::LibraryRecipe& recipe, const Version& version, const fs::path& directory,
                         const std::vector<Feature>& features, const site::Site& site,
                         const std::string& environment_digest);

} // namespace ompiup::plan
