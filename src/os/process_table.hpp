#pragma once

#include "base/path.hpp"

#include <optional>
#include <string>
#include <sys/types.h>

namespace ompiup::os {

struct ProcessEntry {
  pid_t pid = 0;
  pid_t parent = 0;
  pid_t session = 0;
  bool zombie = false;
  std::string name;
  std::string start_time; // tells a process from a later one with the same id
};

std::optional<ProcessEntry> find_process(pid_t pid);

// Stops `leader`, its session and their descendants: politely, then after half a second by force.
void stop_session(pid_t leader);
// The same for every descendant of this process.
void stop_descendants();

// The other processes of this host that have a file below `directory` mapped, as far as this user may see.
std::vector<ProcessEntry> processes_using(const fs::path& directory);

} // namespace ompiup::os
