#pragma once

#include "base/path.hpp"

#include <cstdint>
#include <ctime>
#include <optional>
#include <string>

namespace ompiup::os {

std::string host_name();
std::string machine_name(); // such as "x86_64"

inline fs::path own_program() { return fs::read_symlink("/proc/self/exe"); }
std::string utc_time(std::time_t time, const char* format = "%Y-%m-%dT%H:%M:%SZ");

struct Resources {
  int processors = 1;
  std::optional<std::uint64_t> memory;
};

// The least that the CPU affinity, the machine's free memory and every enclosing cgroup (v1 or v2) allow.
// `root` stands for `/`.
Resources available_resources(const fs::path& root = "/");

struct Volume {
  std::uint64_t free_bytes = 0;
  bool networked = false;
  bool runs_programs = true;
};

// The file system that holds `path`, or would hold it.
Volume volume_of(const fs::path& path);

} // namespace ompiup::os
