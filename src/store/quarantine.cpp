#include "store/quarantine.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "inspect/stored_json.hpp"
#include "os/files.hpp"

#include <fcntl.h>
#include <set>

namespace ompiup::store {
namespace {

constexpr int k_purge_journal_format = 1;
constexpr const char* k_purge_journal = "journal.json";
constexpr const char* k_purge_done = "done";
constexpr const char* k_purge_link_draft = "link";

using FileTime = std::pair<std::time_t, long>; // seconds and nanoseconds

struct PurgeMove {
  fs::path path;
  bool directory = false;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PurgeMove, path, directory)

struct PurgeRepoint {
  fs::path path;
  fs::path from;
  fs::path to;
  FileTime time;
  uid_t user = 0;
  gid_t group = 0;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PurgeRepoint, path, from, to, time, user, group)

struct PurgeJournal {
  int format = k_purge_journal_format;
  std::vector<PurgeRepoint> links;
  std::vector<PurgeMove> moves;
  std::map<std::string, FileTime> directory_times; // "." is the prefix
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PurgeJournal, format, links, moves, directory_times)

FileTime file_time_of(const timespec& time) { return {time.tv_sec, time.tv_nsec}; }

// Only its owner may set a file's time, and a tree whose times are off is still whole.
void try_set_time(const fs::path& path, const FileTime& time) {
  const std::array<timespec, 2> times{{{.tv_nsec = UTIME_OMIT}, {.tv_sec = time.first, .tv_nsec = time.second}}};
  utimensat(AT_FDCWD, path.c_str(), times.data(), AT_SYMLINK_NOFOLLOW);
}

struct stat status_for_journal(const fs::path& path) {
  const auto status = os::link_status(path);
  if (!status) {
    throw_system_error(errno, fmt::format("cannot examine `{}`", path));
  }
  return *status;
}

void move_entry(const fs::path& from, const fs::path& to) {
  fs::create_directories(to.parent_path());
  if (rename(from.c_str(), to.c_str()) != 0) {
    throw_system_error(errno, fmt::format("cannot move `{}` to `{}`", from, to));
  }
}

void refuse_linked_quarantine(const fs::path& directory) {
  if (const auto status = os::link_status(directory); status && !S_ISDIR(status->st_mode)) {
    throw Error(ExitCode::failure, "bad-quarantine", fmt::format("`{}` is not a directory", directory),
                "move it aside, and run the command again");
  }
}

// 0 when there is none.
std::int64_t last_purge_number(const fs::path& prefix) {
  refuse_linked_quarantine(prefix / k_quarantine);
  std::int64_t last = 0;
  for (const auto& entry : os::list_directory(prefix / k_quarantine)) {
    last = std::max(last, parse_integer(entry.filename().string()).value_or(0));
  }
  return last;
}

// One purge, in whatever state it was left.
class PurgeBatch {
public:
  PurgeBatch(fs::path prefix, std::int64_t number)
      : m_prefix(std::move(prefix)), m_directory(m_prefix / k_quarantine / std::to_string(number)) {
    refuse_linked_quarantine(m_directory);
    // With no journal and nothing held, it was killed before its first step or after its last.
    if (os::is_present(m_directory / k_purge_journal) || is_done() || os::is_present(m_directory / "files")) {
      inspect::read_stored(m_directory / k_purge_journal, k_purge_journal_format,
                           [&](const Json& json) { json.get_to(m_journal); });
    }
  }

  const fs::path& directory() const { return m_directory; }
  const PurgeJournal& journal() const { return m_journal; }
  bool is_done() const { return os::is_present(m_directory / k_purge_done); }

  void begin(const PurgeJournal& journal) {
    m_journal = journal;
    fs::create_directory(m_directory);
    os::replace_file(m_directory / k_purge_journal, json_text(journal));
    os::sync_directory(m_directory.parent_path());
    os::sync_directory(m_prefix);
  }

  void apply() const {
    for (const auto& link : m_journal.links) {
      point(link, link.to);
    }
    for (std::size_t i = 0; i < m_journal.moves.size(); ++i) {
      move_entry(m_prefix / m_journal.moves[i].path, held(i));
    }
    sync();
    mark_done();
  }

  void mark_done() const {
    os::write_file(m_directory / k_purge_done, "");
    os::sync_directory(m_directory);
  }

  // Why it cannot be undone, a line for each file.
  Strings obstacles() const {
    Strings found;
    const auto check_place = [&](const fs::path& path, const fs::path& root) {
      const auto parent = (root / path).parent_path();
      if (path.is_absolute() || normal_path(root / path) != root / path || os::real_path(parent) != parent) {
        found.push_back(fmt::format("`{}` now leads somewhere else", root / path));
      }
    };
    for (std::size_t i = 0; i < m_journal.moves.size(); ++i) {
      const auto& [path, is_directory] = m_journal.moves[i];
      const auto present = os::link_status(m_prefix / path);
      check_place(path, m_prefix);
      check_place(path, m_directory / "files");
      if (present && os::is_present(held(i)) && !(is_directory && S_ISDIR(present->st_mode))) {
        found.push_back(fmt::format("`{}` has appeared since", path));
      } else if (!present && !os::is_present(held(i))) {
        found.push_back(fmt::format("`{}` is missing from the quarantine", path));
      }
    }
    for (const auto& link : m_journal.links) {
      check_place(link.path, m_prefix);
      const auto target = os::link_target(m_prefix / link.path);
      if (target != link.to && target != link.from && os::is_present(m_prefix / link.path)) {
        found.push_back(fmt::format("`{}` has changed since", link.path));
      }
    }
    return found;
  }

  void require_no_obstacle() const {
    if (const auto found = obstacles(); !found.empty()) {
      throw Error({.id = "cannot-undo",
                   .message = fmt::format("cannot undo the last purge of `{}`: {}", m_prefix, found.front()),
                   .hint = fmt::format("nothing was changed; move aside what is in the way and try again, or take what "
                                       "you need from `{}` and delete that",
                                       m_directory),
                   .details = {found.begin() + 1, found.end()}});
    }
  }

  Paths changed_paths() const {
    Paths paths;
    for (std::size_t i = 0; i < m_journal.moves.size(); ++i) {
      if (os::is_present(held(i))) {
        paths.push_back(m_journal.moves[i].path);
      }
    }
    for (const auto& link : m_journal.links) {
      if (os::link_target(m_prefix / link.path) != link.from) {
        paths.push_back(link.path);
      }
    }
    return paths;
  }

  void restore() const {
    fs::remove(m_directory / k_purge_done);
    os::sync_directory(m_directory);
    for (auto i = m_journal.moves.size(); i-- > 0;) {
      if (os::is_present(held(i)) && !os::is_present(m_prefix / m_journal.moves[i].path)) {
        move_entry(held(i), m_prefix / m_journal.moves[i].path);
      }
    }
    sync();
    for (const auto& link : m_journal.links) {
      if (os::link_target(m_prefix / link.path) != link.from) {
        point(link, link.from);
      }
    }
    for (const auto& [path, time] : m_journal.directory_times) {
      if (is_within(os::real_path(m_prefix / path), m_prefix)) {
        try_set_time(m_prefix / path, time);
      }
    }
    discard();
  }

private:
  fs::path held(std::size_t index) const {
    const auto& move = m_journal.moves[index];
    return move.directory ? m_directory / fmt::format("directory-{}", index) : m_directory / "files" / move.path;
  }

  // The new link is made here, so that a kill leaves no draft in the tree.
  void point(const PurgeRepoint& link, const fs::path& target) const {
    const auto draft = m_directory / k_purge_link_draft;
    fs::remove(draft);
    fs::create_symlink(target, draft);
    [[maybe_unused]] const int only_root_may = lchown(draft.c_str(), link.user, link.group);
    try_set_time(draft, link.time);
    move_entry(draft, m_prefix / link.path);
    os::sync_directory((m_prefix / link.path).parent_path());
  }

  void sync() const {
    std::set<fs::path> directories;
    for (std::size_t i = 0; i < m_journal.moves.size(); ++i) {
      directories.insert((m_prefix / m_journal.moves[i].path).parent_path());
      for (auto parent = held(i).parent_path(); is_within(parent, m_directory); parent = parent.parent_path()) {
        directories.insert(parent);
      }
    }
    std::ranges::for_each(directories, os::sync_directory);
  }

  // Removes directories only if they are empty, so that no file is lost to a journal that does not name it.
  void discard() const {
    Paths directories;
    os::walk(m_directory, [&](const fs::path& relative, const struct stat& status) {
      if (S_ISDIR(status.st_mode)) {
        directories.insert(directories.begin(), m_directory / relative);
      }
    });
    for (const auto& directory : directories) {
      remove_emptied(directory);
    }
    fs::remove(m_directory / k_purge_link_draft);
    fs::remove(os::draft_of(m_directory / k_purge_journal));
    fs::remove(m_directory / k_purge_journal);
    remove_emptied(m_directory);
  }

  void remove_emptied(const fs::path& directory) const {
    if (rmdir(directory.c_str()) != 0) {
      throw Error(ExitCode::failure, "stray-file",
                  fmt::format("cannot remove `{}`, which should now be empty", directory),
                  fmt::format("the purge is undone; look at what is left in `{}`, then delete that", m_directory));
    }
  }

  fs::path m_prefix;
  fs::path m_directory;
  PurgeJournal m_journal;
};

PurgeJournal plan_purge_journal(const fs::path& prefix, const Paths& paths, const std::map<fs::path, fs::path>& links) {
  PurgeJournal journal;
  const auto note = [&](const fs::path& path) {
    if (Json::parse(json_text(path)) != path.string()) {
      throw Error(ExitCode::failure, "bad-file-name",
                  fmt::format("the name of `{}` is not UTF-8, so the journal cannot hold it", prefix / path),
                  "nothing was moved; rename that file, and purge again");
    }
    const auto parent = path.has_parent_path() ? path.parent_path() : ".";
    journal.directory_times[parent.string()] = file_time_of(status_for_journal(prefix / parent).st_mtim);
    return status_for_journal(prefix / path);
  };
  for (const auto& [path, target] : links) {
    const auto status = note(path);
    journal.links.push_back(
        {path, os::link_target(prefix / path), target, file_time_of(status.st_mtim), status.st_uid, status.st_gid});
  }
  for (const auto& path : paths) {
    journal.moves.push_back({path, S_ISDIR(note(path).st_mode)});
  }
  return journal;
}

bool is_still_named(const os::Descriptor& file, const fs::path& path) {
  struct stat opened {};
  const auto named = os::link_status(path);
  return named && fstat(file.get(), &opened) == 0 && opened.st_ino == named->st_ino;
}

} // namespace

Quarantine::Quarantine(const fs::path& prefix, const OnWait& on_wait)
    : m_prefix(os::real_path(prefix)), m_directory(m_prefix / k_quarantine) {
  refuse_linked_quarantine(m_directory);
  if (!os::is_present(m_directory)) {
    m_prefix_time = status_for_journal(m_prefix).st_mtim;
  }
  // The last holder deletes the lock file with the quarantine. A lock on a file that has lost its name guards nothing.
  const auto file = m_directory / "lock";
  while (!m_lock || !is_still_named(m_lock_file, file)) {
    m_lock.reset();
    if (mkdir(m_directory.c_str(), 0777) != 0 && errno != EEXIST) {
      throw_system_error(errno, fmt::format("cannot create `{}`", m_directory));
    }
    m_lock_file = os::Descriptor(open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666));
    if (!m_lock_file && errno == ENOENT) {
      continue;
    }
    if (!m_lock_file) {
      throw_system_error(errno, fmt::format("cannot open the lock `{}`", file));
    }
    try {
      m_lock = os::Lock::acquire(file, on_wait);
    } catch (const Error&) {
      if (is_still_named(m_lock_file, file)) {
        throw;
      }
    }
  }
}

Quarantine::~Quarantine() {
  const auto entries = os::list_directory(m_directory);
  if (!std::ranges::all_of(entries,
                           [](const fs::path& entry) { return entry.filename().string().starts_with("lock"); })) {
    return;
  }
  unlink((m_directory / "lock").c_str());
  // NFS keeps a deleted file under another name until it is closed.
  m_lock.reset();
  m_lock_file.close();
  if (rmdir(m_directory.c_str()) == 0 && m_prefix_time) {
    try_set_time(m_prefix, file_time_of(*m_prefix_time));
  }
}

bool Quarantine::is_unfinished(const fs::path& prefix) {
  const auto last = last_purge_number(prefix);
  return last == 0 ? os::is_present(prefix / k_quarantine) : !PurgeBatch(prefix, last).is_done();
}

Paths Quarantine::preview_undo(const fs::path& prefix) {
  const PurgeBatch batch(os::real_path(prefix), last_purge_number(prefix));
  batch.require_no_obstacle();
  return batch.changed_paths();
}

void Quarantine::recover() {
  const auto last = last_purge_number(m_prefix);
  const PurgeBatch batch(m_prefix, last);
  if (last == 0 || batch.is_done()) {
    return;
  }
  if (batch.obstacles().empty()) {
    undo();
  } else {
    batch.mark_done(); // something was installed since; what was moved can stay where it is
  }
}

fs::path Quarantine::take(const Paths& paths, const std::map<fs::path, fs::path>& links) {
  auto journal = plan_purge_journal(m_prefix, paths, links);
  if (m_prefix_time) {
    journal.directory_times["."] = file_time_of(*m_prefix_time);
  }
  PurgeBatch batch(m_prefix, last_purge_number(m_prefix) + 1);
  try {
    batch.begin(journal);
    batch.apply();
  } catch (const std::exception&) {
    try {
      batch.restore();
    } catch (const std::exception&) { // NOLINT(bugprone-empty-catch): the next command recovers; report the cause
    }
    throw;
  }
  return batch.directory();
}

Paths Quarantine::undo() {
  const auto last = last_purge_number(m_prefix);
  if (last == 0) {
    return {};
  }
  const PurgeBatch batch(m_prefix, last);
  batch.require_no_obstacle();
  auto restored = batch.changed_paths();
  batch.restore();
  if (const auto time = batch.journal().directory_times.find("."); time != batch.journal().directory_times.end()) {
    m_prefix_time = {.tv_sec = time->second.first, .tv_nsec = time->second.second};
  }
  return restored;
}

} // namespace ompiup::store
