#pragma once

#include "os/environment.hpp"
#include "os/lock.hpp"
#include "os/tree.hpp"

namespace ompiup::os {

// The directories that may serve as scratch space, best first.
Paths scratch_candidates(const Environment& environment);

// The best for a few small files and programs. A launcher's sockets may go below it, so a short path is preferred.
fs::path small_scratch_parent(const Environment& environment);

// A private working directory. It holds a lock, so that a later run can tell one whose owner was killed.
class Scratch {
public:
  // A repeatable name is the first free one of this user's few, so that paths in cached objects stay true.
  enum class Name { random, repeatable };

  explicit Scratch(const fs::path& parent, Name name = Name::random);
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  const fs::path& path() const { return m_directory.path(); }

private:
  TemporaryDirectory m_directory;
  std::unique_ptr<Lock> m_lock;
};

// This user's scratch directories in `parent` whose owners are gone.
Paths abandoned_scratch(const fs::path& parent);
// Removes one of those, unless a new owner has taken its name meanwhile.
void discard_scratch(const fs::path& directory);

} // namespace ompiup::os
