#pragma once

#include "plan/features.hpp"

#include <functional>

namespace ompiup::plan {

// How readily a version's source can be had, best first.
enum class Availability { at_hand, packaged, unknown };

// What lies outside the plan and bears on the choice of a library's version.
struct VersionSources {
  std::function<std::optional<Version>(const recipe::LibraryRecipe&)> pinned;
  std::function<Availability(const recipe::LibraryRecipe&, const Version&)> availability;
};

struct ChosenLibrary {
  const recipe::LibraryRecipe* recipe = nullptr;
  Version version;
  std::string origin; // what asks for it
};

// The libraries that the profile wants built, and those that they need and the site lacks. Each comes after those that
// it uses. A version that is neither named nor pinned is the newest that suits the release, Slurm and the others.
std::vector<ChosenLibrary> choose_libraries(const Version& release, const Inputs& inputs,
                                            const VersionSources& sources);

// An error for each built library that cannot work with the planned version of one that it uses.
Findings library_clashes(const Inputs& inputs, const recipe::Situation& situation);

} // namespace ompiup::plan
