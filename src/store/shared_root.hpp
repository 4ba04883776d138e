#pragma once

#include "base/progress.hpp"
#include "os/lock.hpp"

#include <sys/stat.h>

namespace ompiup::store {

// While it lives, new files are readable by all, and writable by the group where the root is a group's.
class SharedModes {
public:
  explicit SharedModes(const fs::path& root);
  SharedModes(const SharedModes&) = delete;
  SharedModes& operator=(const SharedModes&) = delete;
  ~SharedModes();

  // The files in `untouched` keep their modes.
  void apply_to_tree(const fs::path& tree, const Paths& untouched) const;

private:
  bool m_for_group;
  mode_t m_previous;
};

// `flag` is the one that chooses another place.
void require_writable(const fs::path& directory, const char* flag);

// Waits for the lock, or throws ExitCode::busy.
std::unique_ptr<os::Lock> take_lock(const fs::path& file, const std::string& subject, bool wait, Progress& progress);
// A lock of the root's that is no install's, so `name` starts with a dot.
std::unique_ptr<os::Lock> lock_in_root(const fs::path& root, const std::string& name, const std::string& subject,
                                       bool wait, Progress& progress);

} // namespace ompiup::store
