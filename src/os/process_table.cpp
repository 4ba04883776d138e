#include "os/process_table.hpp"

#include "base/text.hpp"
#include "os/files.hpp"

#include <csignal>
#include <set>
#include <thread>

namespace ompiup::os {
namespace {

std::vector<ProcessEntry> living_processes() {
  std::vector<ProcessEntry> table;
  for (const auto& entry : list_directory("/proc")) {
    const auto pid = parse_integer(entry.filename().string());
    if (const auto process = pid ? find_process(static_cast<pid_t>(*pid)) : std::nullopt; process && !process->zombie) {
      table.push_back(*process);
    }
  }
  return table;
}

// `family` remembers members across rounds, because a parent's death cuts the chain to its children.
std::vector<pid_t> living_members(std::set<pid_t>& family) {
  const auto table = living_processes();
  for (std::size_t known = 0; known != family.size();) {
    known = family.size();
    for (const auto& process : table) {
      const bool in_session = process.session != getsid(0) && family.contains(process.session);
      if (in_session || family.contains(process.parent)) {
        family.insert(process.pid);
      }
    }
  }
  std::vector<pid_t> members;
  for (const auto& process : table) {
    if (family.contains(process.pid) && process.pid != getpid()) {
      members.push_back(process.pid);
    }
  }
  return members;
}

void stop_family(pid_t head) {
  using namespace std::chrono_literals;
  const auto start = std::chrono::steady_clock::now();
  std::set<pid_t> family{head};
  std::set<pid_t> asked;
  for (auto members = living_members(family); !members.empty(); members = living_members(family)) {
    const auto waited = std::chrono::steady_clock::now() - start;
    for (const pid_t pid : members) {
      if (waited > 500ms) {
        kill(pid, SIGKILL);
      } else if (asked.insert(pid).second) {
        kill(pid, SIGTERM);
      }
    }
    if (waited > 1200ms) {
      return; // stuck in the kernel, as on a dead NFS mount; it dies when it comes back
    }
    std::this_thread::sleep_for(10ms);
  }
}

} // namespace

std::optional<ProcessEntry> find_process(pid_t pid) {
  const auto text = try_read(fmt::format("/proc/{}/stat", pid)).value_or("");
  const auto name_start = text.find('(');
  const auto name_end = text.rfind(')');
  const auto fields = name_end == std::string::npos ? Strings{} : words(text.substr(name_end + 1));
  constexpr std::size_t k_start_time_field = 19;
  if (fields.size() <= k_start_time_field) {
    return std::nullopt;
  }
  return ProcessEntry{.pid = pid,
                      .parent = std::stoi(fields[1]),
                      .session = std::stoi(fields[3]),
                      .zombie = fields[0] == "Z" || fields[0] == "X",
                      .name = text.substr(name_start + 1, name_end - name_start - 1),
                      .start_time = fields[k_start_time_field]};
}

void stop_session(pid_t leader) { stop_family(leader); }

void stop_descendants() { stop_family(getpid()); }

std::vector<ProcessEntry> processes_using(const fs::path& directory) {
  const auto marker = " " + real_path(directory).string() + "/";
  auto users = living_processes();
  std::erase_if(users, [&](const ProcessEntry& process) {
    return process.pid == getpid() ||
           !has_text(try_read(fmt::format("/proc/{}/maps", process.pid)).value_or(""), marker);
  });
  return users;
}

} // namespace ompiup::os
