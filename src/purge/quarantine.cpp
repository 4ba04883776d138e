#include "purge/quarantine.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "os/files.hpp"
#include "purge/purge_batch.hpp"

#include <fcntl.h>

namespace ompiup::purge {
namespace {

// Returns 0 if the quarantine holds no purge.
std::int64_t last_purge_number(const fs::path& prefix) {
  refuse_linked_quarantine(prefix / k_quarantine);
  std::int64_t last = 0;
  for (const auto& entry : os::list_directory(prefix / k_quarantine)) {
    last = std::max(last, parse_integer(entry.filename().string()).value_or(0));
  }
  return last;
}

PurgeBatch purge_batch(const fs::path& prefix, std::int64_t number) {
  return {prefix, prefix / k_quarantine / std::to_string(number)};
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
  return last == 0 ? os::is_present(prefix / k_quarantine) : !purge_batch(prefix, last).is_done();
}

Paths Quarantine::preview_undo(const fs::path& prefix) {
  const auto batch = purge_batch(os::real_path(prefix), last_purge_number(prefix));
  batch.require_no_obstacle();
  return batch.changed_paths();
}

void Quarantine::recover() {
  const auto last = last_purge_number(m_prefix);
  const auto batch = purge_batch(m_prefix, last);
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
  auto batch = purge_batch(m_prefix, last_purge_number(m_prefix) + 1);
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
  const auto batch = purge_batch(m_prefix, last);
  batch.require_no_obstacle();
  auto restored = batch.changed_paths();
  batch.restore();
  if (const auto time = batch.journal().directory_times.find("."); time != batch.journal().directory_times.end()) {
    m_prefix_time = {.tv_sec = time->second.first, .tv_nsec = time->second.second};
  }
  return restored;
}

} // namespace ompiup::purge
