#pragma once

#include "base/path.hpp"
#include "os/descriptor.hpp"

#include <functional>
#include <memory>
#include <string>

namespace ompiup::os {

// An exclusive lock between processes and hosts. It is a POSIX record lock, which NFS supports and which dies with
// its holder. Where the file system has none, it is a link `FILE.held` that names the holder, and a process on the
// same host breaks it once that holder is gone. A process must not take the same lock twice.
class Lock {
public:
  // Null while another process holds it.
  static std::unique_ptr<Lock> try_acquire(const fs::path& file);
  // Calls `on_wait` with the holder before it starts to wait; that may throw in order not to wait.
  static std::unique_ptr<Lock> acquire(const fs::path& file, const std::function<void(const std::string&)>& on_wait);

  // Whether another process holds it now. This creates and writes nothing.
  static bool is_held(const fs::path& file);

  Lock(Descriptor file, fs::path marker) : m_file(std::move(file)), m_marker(std::move(marker)) {}
  Lock(const Lock&) = delete;
  Lock& operator=(const Lock&) = delete;
  ~Lock();

private:
  Descriptor m_file;
  fs::path m_marker;
};

} // namespace ompiup::os
