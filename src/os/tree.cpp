#include "os/tree.hpp"

#include "base/error.hpp"
#include "os/files.hpp"
#include "os/mounts.hpp"
#include "os/signals.hpp"

#include <array>
#include <fcntl.h>
#include <sys/syscall.h>

namespace ompiup::os {

void copy_entry(const fs::path& from, const fs::path& to) {
  const auto status = link_status(from);
  if (!status) {
    throw_system_error(errno, fmt::format("cannot read `{}`", from));
  }
  fs::create_directories(S_ISDIR(status->st_mode) ? to : to.parent_path());
  if (S_ISLNK(status->st_mode)) {
    fs::remove(to);
    fs::create_symlink(link_target(from), to);
  } else if (S_ISREG(status->st_mode)) {
    fs::remove(to);
    OutputFile output(to);
    read_blocks(from, [&](std::string_view block) { output.write(block); });
    output.close();
    const std::array times{status->st_atim, status->st_mtim};
    if (chmod(to.c_str(), status->st_mode & 0777) != 0 || utimensat(AT_FDCWD, to.c_str(), times.data(), 0) != 0) {
      throw_system_error(errno, fmt::format("cannot set the mode and time of `{}`", to));
    }
  }
}

void make_parents_like(const fs::path& original, const fs::path& copy) {
  const auto model = original.parent_path();
  const auto directory = copy.parent_path();
  if (is_present(directory) || directory.filename() != model.filename()) {
    fs::create_directories(directory);
    return;
  }
  make_parents_like(model, directory);
  fs::create_directory(directory);
  fs::permissions(directory, fs::remove_perms | (~fs::status(model).permissions() & (fs::group_all | fs::others_all)));
}

void copy_tree(const fs::path& from, const fs::path& to) {
  fs::create_directories(to);
  walk(from, [&](const fs::path& relative, const struct stat&) {
    throw_if_interrupted();
    copy_entry(from / relative, to / relative);
  });
}

void remove_tree(const fs::path& path) {
  require_no_mounts(path);
  boost::system::error_code error;
  fs::remove_all(path, error);
  if (!error) {
    return;
  }
  if (is_link(path) || !is_dir(path)) { // what follows would empty a link's target
    throw_system_error(error.value(), fmt::format("cannot delete `{}`", path));
  }
  chmod(path.c_str(), S_IRWXU);
  walk(path, [&](const fs::path& relative, const struct stat& status) {
    if (S_ISDIR(status.st_mode)) {
      chmod((path / relative).c_str(), status.st_mode | S_IRWXU);
    } else {
      unlink((path / relative).c_str()); // so that one file that cannot go does not keep the rest
    }
  });
  fs::remove_all(path);
}

void remove_empty_directories(fs::path directory, const fs::path& stop) {
  while (directory != stop && is_within(directory, stop) && (rmdir(directory.c_str()) == 0 || errno == ENOENT)) {
    directory = directory.parent_path();
  }
}

void sync_tree(const fs::path& root) {
  // Starting every write before waiting for any is several times faster than one fsync after another.
  for (const bool wait : {false, true}) {
    walk(root, [&](const fs::path& relative, const struct stat& status) {
      throw_if_interrupted();
      if (S_ISDIR(status.st_mode) && wait) {
        sync_directory(root / relative);
      } else if (S_ISREG(status.st_mode)) {
        const Descriptor file(open((root / relative).c_str(), O_RDONLY | O_CLOEXEC));
        if (!wait) {
          sync_file_range(file.get(), 0, 0, SYNC_FILE_RANGE_WRITE);
        } else if (!file || (fsync(file.get()) != 0 && errno != EINVAL)) {
          throw_system_error(errno, fmt::format("cannot write `{}`", root / relative));
        }
      }
    });
  }
  sync_directory(root);
}

std::uint64_t tree_size(const fs::path& root) {
  std::uint64_t bytes = 0;
  walk(root, [&](const fs::path&, const struct stat& status) {
    bytes += S_ISREG(status.st_mode) ? static_cast<std::uint64_t>(status.st_size) : 0;
  });
  return bytes;
}

bool try_exchange(const fs::path& first, const fs::path& second) {
  constexpr unsigned k_rename_exchange = 2; // glibc before 2.28 declares neither this nor renameat2
  if (syscall(SYS_renameat2, AT_FDCWD, first.c_str(), AT_FDCWD, second.c_str(), k_rename_exchange) == 0) {
    return true;
  }
  if (errno == EINVAL || errno == ENOSYS || errno == EOPNOTSUPP) {
    return false;
  }
  throw_system_error(errno, fmt::format("cannot exchange `{}` and `{}`", first, second));
}

TemporaryDirectory::TemporaryDirectory(const fs::path& parent, const std::string& stem, const Strings& endings) {
  fs::create_directories(parent);
  for (const auto& ending : endings) {
    m_path = parent / (stem + ending);
    if (mkdir(m_path.c_str(), S_IRWXU) == 0) {
      return;
    }
  }
  do {
    m_path = parent / (stem + fs::unique_path("%%%%%%%%").string());
  } while (!fs::create_directory(m_path));
}

void TemporaryDirectory::rename(const std::string& name) {
  if (const auto renamed = m_path.parent_path() / name; ::rename(m_path.c_str(), renamed.c_str()) == 0) {
    m_path = renamed;
  }
}

TemporaryDirectory::~TemporaryDirectory() {
  try {
    remove_tree(m_path);
  } catch (const std::exception&) { // NOLINT(bugprone-empty-catch): must not hide the error that led here
  }
}

} // namespace ompiup::os
