#pragma once

#include "install/request.hpp"

namespace ompiup::sync {

struct Mirrored {
  std::string spec;
  fs::path file; // empty if it failed
  std::optional<Diagnostic> failure;
};

// Puts all that the specs need, libraries included, where `--offline --mirror DIRECTORY` finds it. With no spec, that
// is the profile's installs, as its lock pins them, and the lock too.
std::vector<Mirrored> fill_mirror(const install::Context& context, const std::vector<profile::Spec>& specs,
                                  const fs::path& directory);

} // namespace ompiup::sync
