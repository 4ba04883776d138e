#include "store/shared_root.hpp"

#include "base/error.hpp"
#include "os/files.hpp"
#include "os/users.hpp"

namespace ompiup::store {
namespace {

bool belongs_to_group(const fs::path& root) {
  const auto status = os::link_status(os::real_path(os::nearest_existing(root)));
  return status && (status->st_mode & S_ISGID) != 0 && (status->st_mode & S_IWGRP) != 0;
}

} // namespace

SharedModes::SharedModes(const fs::path& root)
    : m_for_group(belongs_to_group(root)), m_previous(umask(m_for_group ? 002 : 022)) {}

SharedModes::~SharedModes() { umask(m_previous); }

void SharedModes::apply_to_tree(const fs::path& tree, const Paths& untouched) const {
  const auto keeps_files_private = [&](const fs::path& relative, const struct stat& status) {
    return S_ISDIR(status.st_mode) && (status.st_mode & S_IXOTH) == 0 && relative.has_parent_path() &&
           std::ranges::any_of(untouched, [&](const fs::path& file) { return is_within(file, relative); });
  };
  const auto apply = [&](const fs::path& relative, const struct stat& status) {
    if (S_ISLNK(status.st_mode) || contains(untouched, relative) || keeps_files_private(relative, status)) {
      return;
    }
    const bool enterable = S_ISDIR(status.st_mode) || (status.st_mode & S_IXUSR) != 0;
    const mode_t for_group = m_for_group ? (S_ISDIR(status.st_mode) ? S_IWGRP | S_ISGID : S_IWGRP) : 0;
    const mode_t mode =
        (enterable ? 0755U : 0644U) | for_group | (S_ISDIR(status.st_mode) ? status.st_mode & S_ISGID : 0);
    if (mode != (status.st_mode & 07777) && chmod((tree / relative).c_str(), mode) != 0) {
      throw_system_error(errno, fmt::format("cannot set the mode of `{}`", tree / relative));
    }
  };
  if (const auto status = os::link_status(tree)) {
    apply({}, *status);
  }
  os::walk(tree, apply);
}

void require_writable(const fs::path& directory, const char* flag) {
  if (!os::can_write_in(directory)) {
    throw Error(ExitCode::cannot_build, "not-writable",
                fmt::format("{} cannot write in `{}`", os::user_name(), directory),
                fmt::format("run as a user who can, or choose a directory of your own with {}", flag));
  }
}

std::unique_ptr<os::Lock> take_lock(const fs::path& file, const std::string& subject, bool wait, Progress& progress) {
  fs::create_directories(file.parent_path());
  return os::Lock::acquire(file, [&](const std::string& holder) {
    const auto message = fmt::format("`{}` is being changed by {}", subject, holder);
    if (!wait) {
      throw Error(ExitCode::busy, "busy", message, "try again later, or drop --no-wait to wait for it");
    }
    progress.note("wait", message);
  });
}

std::unique_ptr<os::Lock> lock_in_root(const fs::path& root, const std::string& name, const std::string& subject,
                                       bool wait, Progress& progress) {
  const SharedModes modes(root);
  require_writable(root, "--root");
  return take_lock(root / ".store/.locks" / name, subject, wait, progress);
}

} // namespace ompiup::store
