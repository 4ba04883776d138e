#pragma once

#include "base/path.hpp"
#include "base/text.hpp"

#include <map>
#include <sys/stat.h>

namespace ompiup::purge {

constexpr int k_purge_journal_format = 1;

using FileTime = std::pair<std::time_t, long>; // seconds and nanoseconds

struct PurgeMove {
  fs::path path;
  bool directory = false;
};

struct PurgeRepoint {
  fs::path path;
  fs::path from;
  fs::path to;
  FileTime time;
  uid_t user = 0;
  gid_t group = 0;
};

struct PurgeJournal {
  int format = k_purge_journal_format;
  std::vector<PurgeRepoint> links;
  std::vector<PurgeMove> moves;
  std::map<std::string, FileTime> directory_times; // "." is the prefix
};

PurgeJournal plan_purge_journal(const fs::path& prefix, const Paths& paths, const std::map<fs::path, fs::path>& links);

// One purge, in whatever state it was left.
class PurgeBatch {
public:
  PurgeBatch(fs::path prefix, fs::path directory);

  const fs::path& directory() const { return m_directory; }
  const PurgeJournal& journal() const { return m_journal; }
  bool is_done() const;

  void begin(const PurgeJournal& journal);
  void apply() const;
  void mark_done() const;

  // Why it cannot be undone, a line for each file.
  Strings obstacles() const;
  void require_no_obstacle() const;
  Paths changed_paths() const;
  void restore() const;

private:
  fs::path held(std::size_t index) const;
  void point(const PurgeRepoint& link, const fs::path& target) const;
  void sync() const;
  void discard() const;
  void remove_emptied(const fs::path& directory) const;

  fs::path m_prefix;
  fs::path m_directory;
  PurgeJournal m_journal;
};

FileTime file_time_of(const timespec& time);
// Only its owner may set a file's time, and a tree whose times are off is still whole.
void try_set_time(const fs::path& path, const FileTime& time);
struct stat status_for_journal(const fs::path& path);
void refuse_linked_quarantine(const fs::path& directory);

} // namespace ompiup::purge
