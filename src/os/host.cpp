#include "os/host.hpp"

#include "base/error.hpp"
#include "base/pattern.hpp"
#include "os/files.hpp"

#include <array>
#include <sched.h>
#include <sys/statfs.h>
#include <sys/statvfs.h>
#include <sys/utsname.h>
#include <thread>

namespace ompiup::os {
namespace {

std::optional<std::int64_t> positive_number_in(const fs::path& file, std::size_t index = 0) {
  const auto fields = words(try_read(file).value_or(""));
  if (index >= fields.size()) {
    return std::nullopt;
  }
  const auto number = parse_integer(fields[index]);
  return number && *number > 0 ? number : std::nullopt;
}

void limit_by_cgroup(Resources& resources, const fs::path& group) {
  const bool version2 = is_file(group / "cpu.max");
  const auto quota = positive_number_in(group / (version2 ? "cpu.max" : "cpu.cfs_quota_us"));
  const auto period =
      version2 ? positive_number_in(group / "cpu.max", 1) : positive_number_in(group / "cpu.cfs_period_us");
  if (quota && period) {
    resources.processors =
        static_cast<int>(std::min<std::int64_t>(resources.processors, (*quota + *period - 1) / *period));
  }
  for (const char* file : {"memory.max", "memory.limit_in_bytes"}) {
    if (const auto limit = positive_number_in(group / file)) {
      resources.memory = std::min(resources.memory.value_or(UINT64_MAX), static_cast<std::uint64_t>(*limit));
    }
  }
}

} // namespace

std::string host_name() {
  std::array<char, 256> name{};
  gethostname(name.data(), name.size() - 1);
  return name.data();
}

std::string machine_name() {
  utsname system{};
  uname(&system);
  return system.machine;
}

std::string utc_time(std::time_t time, const char* format) {
  std::tm parts{};
  std::array<char, 64> text{};
  return {text.data(), std::strftime(text.data(), text.size(), format, gmtime_r(&time, &parts))};
}

Resources available_resources(const fs::path& root) {
  Resources resources;
  cpu_set_t allowed;
  resources.processors = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                             ? CPU_COUNT(&allowed)
                             : std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
  const auto meminfo = try_read(root / "proc/meminfo").value_or("");
  if (const auto kilobytes = parse_integer(Pattern(R"(^MemAvailable: +(\d+))").capture(meminfo))) {
    resources.memory = *kilobytes * 1024;
  }
  const Pattern membership(R"(\d+:([^:]*):(.*))");
  for (const auto& line : lines(try_read(root / "proc/self/cgroup").value_or(""))) {
    if (const auto fields = membership.parse(line)) {
      auto group = root / "sys/fs/cgroup" / fields->front();
      limit_by_cgroup(resources, group);
      for (const auto& part : split(fields->back(), "/")) {
        limit_by_cgroup(resources, group /= part);
      }
    }
  }
  return resources;
}

Volume volume_of(const fs::path& path) {
  // NFS, Lustre, GPFS, CIFS, SMB2, BeeGFS, Ceph, PanFS
  constexpr std::array<std::uint32_t, 8> k_network_types{0x6969,     0x0bd00bd0, 0x47504653, 0xff534d42,
                                                         0xfe534d42, 0x19830326, 0x00c36400, 0xaad7aaea};
  struct statfs status {};
  if (statfs(nearest_existing(path).c_str(), &status) != 0) {
    throw_system_error(errno, fmt::format("cannot examine the file system of `{}`", path));
  }
  // A tmpfs with no limit, and some FUSE file systems, report no size at all.
  return {.free_bytes =
              status.f_blocks == 0 ? UINT64_MAX : status.f_bavail * static_cast<std::uint64_t>(status.f_bsize),
          .networked = contains(k_network_types, static_cast<std::uint32_t>(status.f_type)),
          .runs_programs = (static_cast<std::uint64_t>(status.f_flags) & ST_NOEXEC) == 0};
}

} // namespace ompiup::os
