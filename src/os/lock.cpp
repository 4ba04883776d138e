#include "os/lock.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "os/files.hpp"
#include "os/host.hpp"
#include "os/process_table.hpp"
#include "os/signals.hpp"
#include "os/users.hpp"

#include <fcntl.h>

namespace ompiup::os {
namespace {

fs::path marker_of(const fs::path& file) { return file.string() + ".held"; }

std::string process_token(pid_t pid) {
  const auto process = find_process(pid);
  return process && !process->zombie ? fmt::format("{}:{}:{}", host_name(), pid, process->start_time) : "";
}

bool is_dead_here(const std::string& token) {
  const auto fields = split(token, ":");
  const auto pid = fields.size() == 3 ? parse_integer(fields[1]) : std::nullopt;
  if (!pid || fields[0] != host_name()) {
    return false;
  }
  // /proc may hide other users' processes, but kill does not.
  const bool hidden =
      kill(static_cast<pid_t>(*pid), 0) != 0 && errno == EPERM && !find_process(static_cast<pid_t>(*pid));
  return !hidden && process_token(static_cast<pid_t>(*pid)) != token;
}

bool try_marker(const fs::path& marker) {
  for (;;) {
    if (symlink(process_token(getpid()).c_str(), marker.c_str()) == 0) {
      return true;
    }
    if (errno != EEXIST) {
      throw_system_error(errno, fmt::format("cannot create the lock `{}`", marker));
    }
    // Breaking has a lock of its own, or a slow breaker could delete the marker of the next holder.
    const auto holder = link_target(marker).string();
    const fs::path breaker = marker.string() + ".break";
    if (!is_dead_here(holder) || !try_marker(breaker)) {
      return false;
    }
    if (link_target(marker) == holder) {
      unlink(marker.c_str());
    }
    unlink(breaker.c_str());
  }
}

void sign(const Descriptor& file) {
  const auto command = join(split(try_read("/proc/self/cmdline", 200).value_or(""), {"\0", 1}), " ");
  const auto holder = fmt::format("{}\n{} on {} (process {}: {})\n", process_token(getpid()), user_name(), host_name(),
                                  getpid(), command);
  // A full disk must not stop the command that would free space.
  [[maybe_unused]] const auto written = pwrite(file.get(), holder.data(), holder.size(), 0);
}

bool is_signed_by_living_neighbour(const fs::path& file) {
  const auto token = first_line(try_read(file).value_or(""));
  return token.starts_with(host_name() + ":") && !is_dead_here(token);
}

std::string describe_holder(const fs::path& file) {
  const auto signature = lines(try_read(file).value_or(""));
  auto holder = signature.size() < 2 ? "another process" : signature[1];
  if (is_link(marker_of(file))) {
    holder += fmt::format("; if that ran on another host and is gone, delete `{}`", marker_of(file));
  }
  return holder;
}

} // namespace

std::unique_ptr<Lock> Lock::try_acquire(const fs::path& file) {
  Descriptor handle(open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666));
  if (!handle) {
    throw_system_error(errno, fmt::format("cannot open the lock `{}`", file));
  }
  struct flock whole_file {};
  whole_file.l_type = F_WRLCK;
  // Record locks can fail for a while, as when NFS's lock daemon restarts, so each kind of holder looks for the other.
  fs::path marker;
  if (fcntl(handle.get(), F_SETLK, &whole_file) != 0) {
    if (errno == EAGAIN || errno == EACCES) {
      return nullptr;
    }
    marker = marker_of(file);
    if (is_signed_by_living_neighbour(file) || !try_marker(marker)) {
      return nullptr;
    }
  } else if (const auto other = link_target(marker_of(file)); !other.empty() && !is_dead_here(other.string())) {
    return nullptr;
  }
  sign(handle);
  return std::make_unique<Lock>(std::move(handle), marker);
}

std::unique_ptr<Lock> Lock::acquire(const fs::path& file, const std::function<void(const std::string&)>& on_wait) {
  auto lock = try_acquire(file);
  if (!lock && on_wait) {
    on_wait(describe_holder(file));
  }
  while (!lock) {
    sleep_interruptibly(std::chrono::milliseconds(50));
    lock = try_acquire(file);
  }
  return lock;
}

bool Lock::is_held(const fs::path& file) {
  if (const auto holder = link_target(marker_of(file)); !holder.empty() && !is_dead_here(holder.string())) {
    return true;
  }
  const Descriptor handle(open(file.c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW));
  struct flock whole_file {};
  whole_file.l_type = F_WRLCK;
  if (!handle || fcntl(handle.get(), F_GETLK, &whole_file) != 0) {
    return is_signed_by_living_neighbour(file);
  }
  return whole_file.l_type != F_UNLCK;
}

Lock::~Lock() {
  [[maybe_unused]] const auto unsigned_now = pwrite(m_file.get(), "-", 1, 0);
  if (!m_marker.empty()) {
    unlink(m_marker.c_str());
  }
}

} // namespace ompiup::os
