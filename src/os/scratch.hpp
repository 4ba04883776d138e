#pragma once

#include "os/environment.hpp"
#include "os/lock.hpp"
#include "os/tree.hpp"

namespace ompiup::os {

// The directories that may serve as scratch space, best first.
Paths scratch_candidates(const Environment& environment);

// A private working directory. It holds a lock, so that a later run can tell one whose owner was killed.
class Scratch {
public:
  explicit Scratch(const fs::path& parent);
  const fs::path& path() const { return m_directory.path(); }

private:
  TemporaryDirectory m_directory;
  std::unique_ptr<Lock> m_lock;
};

// This user's scratch directories in `parent` whose owners are gone. Not for a process that has one there itself.
Paths abandoned_scratch(const fs::path& parent);

} // namespace ompiup::os
