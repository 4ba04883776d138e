#include "os/files.hpp"

#include "base/error.hpp"
#include "base/pattern.hpp"
#include "os/signals.hpp"

#include <algorithm>
#include <array>
#include <boost/filesystem/directory.hpp>
#include <fcntl.h>
#include <glob.h>

namespace ompiup::os {
namespace {

// Gives errno, or 0. O_NONBLOCK keeps a FIFO with no writer from hanging the open.
int read_while(const fs::path& file, const std::function<bool(std::string_view)>& consume) {
  const Descriptor input(open(file.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  if (!input || fcntl(input.get(), F_SETFL, 0) != 0) {
    return errno;
  }
  std::array<char, 65536> buffer; // NOLINT(*-member-init): filled by read
  for (;;) {
    const auto count = read(input.get(), buffer.data(), buffer.size());
    if (count < 0 && errno != EINTR) {
      return errno;
    }
    if (count < 0) {
      throw_if_interrupted();
    } else if (count == 0 || !consume({buffer.data(), static_cast<std::size_t>(count)})) {
      return 0;
    }
  }
}

int read_into(const fs::path& file, std::size_t limit, std::string& content) {
  return read_while(file, [&](std::string_view block) {
    content += block.substr(0, limit - content.size());
    return content.size() < limit;
  });
}

void walk_below(const fs::path& root, const fs::path& directory, const Visitor& visit) {
  Paths entries(fs::directory_iterator(root / directory), fs::directory_iterator{});
  std::sort(entries.begin(), entries.end());
  for (const auto& entry : entries) {
    const auto relative = directory / entry.filename();
    if (const auto status = link_status(entry)) {
      visit(relative, *status);
      if (S_ISDIR(status->st_mode)) {
        walk_below(root, relative, visit);
      }
    }
  }
}

FileTime time_of(const fs::path& path, timespec stat::*which) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) {
    return {};
  }
  return FileTime(std::chrono::seconds((status.*which).tv_sec) + std::chrono::nanoseconds((status.*which).tv_nsec));
}

} // namespace

FileTime modification_time(const fs::path& path) { return time_of(path, &stat::st_mtim); }

FileTime change_time(const fs::path& path) { return time_of(path, &stat::st_ctim); }

std::optional<struct stat> link_status(const fs::path& path) {
  struct stat status {};
  return lstat(path.c_str(), &status) == 0 ? std::optional(status) : std::nullopt;
}

bool is_present(const fs::path& path) { return link_status(path).has_value(); }

bool is_older_than(const fs::path& path, std::chrono::seconds age) {
  const auto status = link_status(path);
  return status && std::time(nullptr) - status->st_mtime > age.count();
}

bool is_link(const fs::path& path) { return !link_target(path).empty(); }

bool is_file(const fs::path& path) {
  boost::system::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

bool is_dir(const fs::path& path) {
  boost::system::error_code ignored;
  return fs::is_directory(path, ignored);
}

fs::path link_target(const fs::path& path) {
  boost::system::error_code ignored;
  return fs::read_symlink(path, ignored);
}

fs::path real_path(const fs::path& path) {
  const auto absolute = fs::absolute(path);
  std::array<char, PATH_MAX> buffer{};
  if (realpath(absolute.c_str(), buffer.data()) != nullptr) {
    return buffer.data();
  }
  return absolute.has_parent_path() ? normal_path(real_path(absolute.parent_path()) / absolute.filename()) : absolute;
}

fs::path nearest_existing(const fs::path& path) {
  auto existing = normal_path(path);
  while (!is_present(existing) && existing.has_parent_path()) {
    existing = existing.parent_path();
  }
  return existing;
}

bool can_write_in(const fs::path& directory) {
  const auto existing = nearest_existing(directory);
  return is_dir(existing) && access(existing.c_str(), W_OK | X_OK) == 0;
}

Paths list_directory(const fs::path& directory) {
  Paths entries;
  boost::system::error_code error;
  for (fs::directory_iterator entry(directory, error), end; !error && entry != end; entry.increment(error)) {
    entries.push_back(entry->path());
  }
  std::sort(entries.begin(), entries.end());
  return entries;
}

Paths expand_glob(const fs::path& directory, const std::string& pattern) {
  static const Pattern k_special(R"([][*?\\])");
  const auto whole = fs::path(k_special.replace(directory.string(), R"(\\\0)")) / pattern;
  glob_t found{};
  Paths paths;
  if (glob(whole.c_str(), 0, nullptr, &found) == 0) {
    paths.assign(found.gl_pathv, found.gl_pathv + found.gl_pathc);
  }
  globfree(&found);
  return paths;
}

void walk(const fs::path& root, const Visitor& visit) { walk_below(root, {}, visit); }

std::optional<std::string> try_read(const fs::path& file, std::size_t limit) {
  std::string content;
  return read_into(file, limit, content) == 0 ? std::optional(std::move(content)) : std::nullopt;
}

std::string read_file(const fs::path& file, std::size_t limit) {
  std::string content;
  if (const int error = read_into(file, limit, content); error != 0) {
    throw_system_error(error, fmt::format("cannot read `{}`", file));
  }
  return content;
}

void read_blocks(const fs::path& file, const std::function<void(std::string_view)>& consume) {
  const int error = read_while(file, [&](std::string_view block) {
    consume(block);
    return true;
  });
  if (error != 0) {
    throw_system_error(error, fmt::format("cannot read `{}`", file));
  }
}

OutputFile::OutputFile(fs::path path, Mode mode)
    : m_path(std::move(path)),
      m_descriptor(
          open(m_path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | (mode == Mode::append ? O_APPEND : O_TRUNC), 0666)) {
  if (!m_descriptor) {
    throw_system_error(errno, fmt::format("cannot create `{}`", m_path));
  }
}

void OutputFile::write(std::string_view data) {
  while (!data.empty()) {
    const auto count = ::write(m_descriptor.get(), data.data(), data.size());
    if (count < 0 && errno != EINTR) {
      throw_system_error(errno, fmt::format("cannot write `{}`", m_path));
    }
    data.remove_prefix(count < 0 ? 0 : static_cast<std::size_t>(count));
  }
}

void OutputFile::sync() {
  if (fsync(m_descriptor.get()) != 0 && errno != EINVAL) {
    throw_system_error(errno, fmt::format("cannot write `{}`", m_path));
  }
}

void OutputFile::close() {
  if (!m_descriptor.close()) {
    throw_system_error(errno, fmt::format("cannot write `{}`", m_path));
  }
}

void write_file(const fs::path& file, std::string_view content) {
  OutputFile output(file);
  output.write(content);
  output.close();
}

fs::path draft_of(const fs::path& path) { return path.parent_path() / ("." + path.filename().string() + ".draft"); }

void replace_file(const fs::path& file, std::string_view content) {
  const auto draft = draft_of(file);
  fs::remove(draft);
  try {
    OutputFile output(draft);
    output.write(content);
    output.sync();
    output.close();
  } catch (const Error&) {
    unlink(draft.c_str());
    throw;
  }
  fs::rename(draft, file);
  sync_directory(file.parent_path());
}

void replace_link(const fs::path& link, const fs::path& target) {
  const auto draft = draft_of(link);
  fs::remove(draft);
  fs::create_symlink(target, draft);
  fs::rename(draft, link);
  sync_directory(link.parent_path());
}

void sync_directory(const fs::path& directory) {
  // Some file systems cannot sync a directory; they order its changes themselves.
  if (const Descriptor handle(open(directory.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)); handle) {
    fsync(handle.get());
  }
}

} // namespace ompiup::os
