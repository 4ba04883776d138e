#pragma once

#include "base/progress.hpp"
#include "base/version.hpp"
#include "store/writer.hpp"

namespace ompiup::store {

// The libraries that ompiup built under a root. Each appears whole, by one rename, and never changes.
fs::path libraries_directory(const fs::path& root);
std::vector<Version> built_library_versions(const fs::path& root, const std::string& name);

bool is_whole_library(const fs::path& prefix);

// The right to make or delete one library.
class LibraryWriter {
public:
  // Waits for the lock, or throws ExitCode::busy.
  LibraryWriter(const fs::path& root, fs::path prefix, bool wait, Progress& progress);

  // Whether it is there already. If so, it counts as used now.
  bool claim() const;
  std::unique_ptr<os::TemporaryDirectory> make_stage() const;
  void publish(const fs::path& tree) const;
  // False if it was claimed after `since`.
  bool remove_if_unclaimed(std::chrono::system_clock::time_point since) const;

private:
  fs::path m_prefix;
  Progress& m_progress;
  SharedModes m_modes;
  std::unique_ptr<os::Lock> m_lock;
};

// The libraries that none of `users` names, and that can be shown to be safe to delete. A library is known by its
// directory's name, which stays the same when the root is moved.
Paths unused_libraries(const fs::path& root, const std::vector<plan::Build>& users, Progress& progress);

} // namespace ompiup::store
