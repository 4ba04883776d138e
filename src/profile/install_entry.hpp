#pragma once

#include "profile/build_flags.hpp"
#include "profile/spec.hpp"

namespace ompiup::profile {

// One install of a profile's `installs`, with its lists multiplied out.
struct InstallEntry {
  yaml::Node node;
  yaml::Node spec_node;
  BuildFlags flags; // its name, prefix, checksum and toolchain
  std::optional<bool> debug;

  // A path in it is relative to the profile.
  Spec spec() const;
  // Lays its other keys over `profile`.
  void apply_to(Profile& profile, const recipe::Recipes& recipes, const std::optional<Version>& release) const;
};

// Throws, with the line, for any entry that cannot be read.
std::vector<InstallEntry> install_entries(const Profile& profile, const recipe::Recipes& recipes);

} // namespace ompiup::profile
