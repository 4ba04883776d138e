#pragma once

#include "os/lock.hpp"

#include <ctime>
#include <map>
#include <optional>

namespace ompiup::purge {

// Inside the prefix, so that every move is a rename.
inline const fs::path k_quarantine = ".ompiup-quarantine";

// Where `purge` keeps what it takes out of a tree, one numbered directory a purge:
//
//   N/journal.json   all that the purge will do; synced before it does any of it
//   N/files/PATH     a file or link
//   N/directory-I    an emptied directory
//   N/done           there from the end of the purge to the start of its undoing
//
// Which steps were taken is read from the disk, so a purge or undo that was killed is simply undone.
// An object holds the lock, and on destruction removes a quarantine that holds no purge. Paths are relative to the
// prefix.
class Quarantine {
public:
  using OnWait = std::function<void(const std::string& holder)>;

  Quarantine(const fs::path& prefix, const OnWait& on_wait);
  Quarantine(const Quarantine&) = delete;
  Quarantine& operator=(const Quarantine&) = delete;
  ~Quarantine();

  // These two take no lock and write nothing.
  static bool is_unfinished(const fs::path& prefix);
  // What undo() would put back. Throws if it would refuse.
  static Paths preview_undo(const fs::path& prefix);

  // Takes back a purge, or finishes an undo, that was killed.
  void recover();
  // Gives `links` their new targets, then moves `paths` in that order. Returns the directory that now holds them.
  fs::path take(const Paths& paths, const std::map<fs::path, fs::path>& links);
  // Undoes the last purge, and returns what it put back. Throws, with nothing changed, if a file is in the way.
  Paths undo();

private:
  fs::path m_prefix;
  fs::path m_directory;
  std::optional<timespec> m_prefix_time; // from before there was a quarantine
  os::Descriptor m_lock_file;
  std::unique_ptr<os::Lock> m_lock;
};

} // namespace ompiup::purge
