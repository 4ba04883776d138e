#pragma once

#include "install/context.hpp"

namespace ompiup::manage {

struct Garbage {
  enum class Kind { generation, library, download, logs, binaries, objects, job, scratch };

  Kind kind = Kind::generation;
  fs::path path;
  std::uint64_t bytes = 0;
  std::string generation; // its NAME@N

  std::string what() const;
};

// Deletes what the root and the cache can show to be their own and unused. A dry run lists the same, and changes
// nothing.
std::vector<Garbage> collect_garbage(const install::Context& context, bool dry_run);

} // namespace ompiup::manage
