#include "purge/purge_batch.hpp"

#include "base/error.hpp"
#include "os/files.hpp"
#include "tree/stored_json.hpp"

#include <fcntl.h>
#include <set>

namespace ompiup::purge {
namespace {

constexpr const char* k_purge_journal = "journal.json";
constexpr const char* k_purge_done = "done";
constexpr const char* k_purge_link_draft = "link";

void move_entry(const fs::path& from, const fs::path& to) {
  fs::create_directories(to.parent_path());
  if (rename(from.c_str(), to.c_str()) != 0) {
    throw_system_error(errno, fmt::format("cannot move `{}` to `{}`", from, to));
  }
}

} // namespace

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PurgeMove, path, directory)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PurgeRepoint, path, from, to, time, user, group)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PurgeJournal, format, links, moves, directory_times)

FileTime file_time_of(const timespec& time) { return {time.tv_sec, time.tv_nsec}; }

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

void refuse_linked_quarantine(const fs::path& directory) {
  if (const auto status = os::link_status(directory); status && !S_ISDIR(status->st_mode)) {
    throw Error(ExitCode::failure, "bad-quarantine", fmt::format("`{}` is not a directory", directory),
                "move it aside, and run the command again");
  }
}

PurgeJournal plan_purge_journal(const fs::path& prefix, const Paths& paths, const std::map<fs::path, fs::path>& links) {
  PurgeJournal journal;
  const auto note = [&](const fs::path& path) {
    if (!is_utf8(path.string())) {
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

PurgeBatch::PurgeBatch(fs::path prefix, fs::path directory)
    : m_prefix(std::move(prefix)), m_directory(std::move(directory)) {
  refuse_linked_quarantine(m_directory);
  // A batch with no journal and no files is valid: the purge was killed before its first step or after its last.
  if (os::is_present(m_directory / k_purge_journal) || is_done() || os::is_present(m_directory / "files")) {
    tree::read_stored(m_directory / k_purge_journal, k_purge_journal_format,
                      [&](const Json& json) { json.get_to(m_journal); });
  }
}

bool PurgeBatch::is_done() const { return os::is_present(m_directory / k_purge_done); }

void PurgeBatch::begin(const PurgeJournal& journal) {
  m_journal = journal;
  fs::create_directory(m_directory);
  os::replace_file(m_directory / k_purge_journal, json_text(journal));
  os::sync_directory(m_directory.parent_path());
  os::sync_directory(m_prefix);
}

void PurgeBatch::apply() const {
  for (const auto& link : m_journal.links) {
    point(link, link.to);
  }
  for (std::size_t i = 0; i < m_journal.moves.size(); ++i) {
    move_entry(m_prefix / m_journal.moves[i].path, held(i));
  }
  sync();
  mark_done();
}

void PurgeBatch::mark_done() const {
  os::write_file(m_directory / k_purge_done, "");
  os::sync_directory(m_directory);
}

Strings PurgeBatch::obstacles() const {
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

void PurgeBatch::require_no_obstacle() const {
  if (const auto found = obstacles(); !found.empty()) {
    throw Error({.id = "cannot-undo",
                 .message = fmt::format("cannot undo the last purge of `{}`: {}", m_prefix, found.front()),
                 .hint = fmt::format("nothing was changed; move aside what is in the way and try again, or take what "
                                     "you need from `{}` and delete that",
                                     m_directory),
                 .details = {found.begin() + 1, found.end()}});
  }
}

Paths PurgeBatch::changed_paths() const {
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

void PurgeBatch::restore() const {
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

fs::path PurgeBatch::held(std::size_t index) const {
  const auto& move = m_journal.moves[index];
  return move.directory ? m_directory / fmt::format("directory-{}", index) : m_directory / "files" / move.path;
}

// The new link is made here, so that a kill leaves no draft in the tree.
void PurgeBatch::point(const PurgeRepoint& link, const fs::path& target) const {
  const auto draft = m_directory / k_purge_link_draft;
  fs::remove(draft);
  fs::create_symlink(target, draft);
  [[maybe_unused]] const int only_root_may = lchown(draft.c_str(), link.user, link.group);
  try_set_time(draft, link.time);
  move_entry(draft, m_prefix / link.path);
  os::sync_directory((m_prefix / link.path).parent_path());
}

void PurgeBatch::sync() const {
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
void PurgeBatch::discard() const {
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

void PurgeBatch::remove_emptied(const fs::path& directory) const {
  if (rmdir(directory.c_str()) != 0) {
    throw Error(ExitCode::failure, "stray-file",
                fmt::format("cannot remove `{}`, which should now be empty", directory),
                fmt::format("the purge is undone; look at what is left in `{}`, then delete that", m_directory));
  }
}

} // namespace ompiup::purge
