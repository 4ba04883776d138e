#pragma once

#include "os/process.hpp"

namespace ompiup::test {

// A system call that changes a file or directory, or makes a change last.
struct DiskStep {
  std::string call;
  Paths paths;

  std::string text() const { return fmt::format("{} {}", call, fmt::join(paths, " ")); }
};

struct Trace {
  std::vector<DiskStep> steps;
  int code = 0; // the exit code, or 128 and the signal
  std::string output;
};

// Runs the command under ptrace, so that the binary needs no hooks and no step can be overlooked. Just before each
// of its own steps below `watched` it calls `proceed` with the step's index; on false it gets SIGKILL there.
Trace trace_disk_steps(const os::Command& command, const fs::path& watched,
                       const std::function<bool(std::size_t)>& proceed = nullptr);

} // namespace ompiup::test
