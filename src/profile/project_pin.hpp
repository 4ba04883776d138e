#pragma once

#include "base/path.hpp"

#include <optional>

namespace ompiup::profile {

// The install that a project uses: one name or series in a file at its top.
struct ProjectPin {
  static constexpr const char* k_name = ".ompi-version";

  fs::path file;
  std::string wanted;

  // The nearest one, in `directory` or above it. Throws if that one cannot be read or names nothing.
  static std::optional<ProjectPin> find(const fs::path& directory);
  void write() const;
};

} // namespace ompiup::profile
