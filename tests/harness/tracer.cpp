#include "harness/tracer.hpp"

#include "os/files.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/wait.h>

namespace ompiup::test {
namespace {

// One letter for each argument: `f` an open file, `d` a directory for the next path, `p` a path, `o` open's flags.
struct Signature {
  const char* name;
  std::string_view arguments;
};

const std::map<std::uint64_t, Signature> k_changing_calls{
    {SYS_openat, {"open", "dpo"}},      {SYS_write, {"write", "f"}},        {SYS_pwrite64, {"write", "f"}},
    {SYS_writev, {"write", "f"}},       {SYS_sendfile, {"write", "f"}},     {SYS_copy_file_range, {"write", "--f"}},
    {SYS_ftruncate, {"truncate", "f"}}, {SYS_truncate, {"truncate", "p"}},  {SYS_fallocate, {"truncate", "f"}},
    {SYS_fsync, {"fsync", "f"}},        {SYS_fdatasync, {"fsync", "f"}},    {SYS_fchmod, {"chmod", "f"}},
    {SYS_fchmodat, {"chmod", "dp"}},    {SYS_fchownat, {"chown", "dp"}},    {SYS_utimensat, {"utime", "dp"}},
    {SYS_mkdirat, {"mkdir", "dp"}},     {SYS_unlinkat, {"unlink", "dp"}},   {SYS_symlinkat, {"symlink", "-dp"}},
    {SYS_linkat, {"link", "dpdp"}},     {SYS_renameat, {"rename", "dpdp"}}, {SYS_renameat2, {"exchange", "dpdp"}},
#ifdef SYS_rename
    {SYS_open, {"open", "po"}},         {SYS_creat, {"open", "p"}},         {SYS_chmod, {"chmod", "p"}},
    {SYS_mkdir, {"mkdir", "p"}},        {SYS_rmdir, {"unlink", "p"}},       {SYS_unlink, {"unlink", "p"}},
    {SYS_symlink, {"symlink", "-p"}},   {SYS_link, {"link", "pp"}},         {SYS_rename, {"rename", "pp"}},
    {SYS_utime, {"utime", "p"}},
#endif
};

std::string read_string(pid_t pid, std::uint64_t address) {
  const os::Descriptor memory(open(fmt::format("/proc/{}/mem", pid).c_str(), O_RDONLY | O_CLOEXEC));
  std::array<char, PATH_MAX + 1> text{};
  return pread(memory.get(), text.data(), PATH_MAX, static_cast<off_t>(address)) > 0 ? text.data() : "";
}

std::optional<DiskStep> step_at_entry(pid_t pid) {
  __ptrace_syscall_info info{};
  ptrace(PTRACE_GET_SYSCALL_INFO, pid, sizeof info, &info);
  const auto call =
      info.op == PTRACE_SYSCALL_INFO_ENTRY ? k_changing_calls.find(info.entry.nr) : k_changing_calls.end();
  if (call == k_changing_calls.end()) {
    return std::nullopt;
  }
  const auto opened = [&](int descriptor) {
    return os::link_target(descriptor == AT_FDCWD ? fmt::format("/proc/{}/cwd", pid)
                                                  : fmt::format("/proc/{}/fd/{}", pid, descriptor));
  };
  DiskStep step{.call = call->second.name};
  int directory = AT_FDCWD;
  for (std::size_t i = 0; i < call->second.arguments.size(); ++i) {
    const auto kind = call->second.arguments[i];
    const auto value = info.entry.args[i];
    if (kind == 'd') {
      directory = static_cast<int>(value);
    } else if (kind == 'f') {
      step.paths.push_back(opened(static_cast<int>(value)));
    } else if (kind == 'p') {
      step.paths.push_back(normal_path(read_string(pid, value), opened(directory)));
    } else if (kind == 'o' && (value & (O_CREAT | O_TRUNC)) == 0) {
      return std::nullopt;
    }
  }
  return step;
}

pid_t start_traced(const os::Command& command, int output) {
  const pid_t pid = fork();
  if (pid == 0) {
    if (dup2(output, 1) >= 0 && dup2(output, 2) >= 0 && chdir(command.directory.c_str()) == 0 &&
        ptrace(PTRACE_TRACEME, 0, nullptr, nullptr) == 0) {
      os::replace_process(command.arguments, command.environment);
    }
    _exit(127);
  }
  return pid;
}

} // namespace

Trace trace_disk_steps(const os::Command& command, const fs::path& watched,
                       const std::function<bool(std::size_t)>& proceed) {
  constexpr int k_system_call = SIGTRAP | 0x80;
  const os::Descriptor output(memfd_create("output", MFD_CLOEXEC));
  const pid_t pid = start_traced(command, output.get());
  int status = 0;
  waitpid(pid, &status, 0);
  ptrace(PTRACE_SETOPTIONS, pid, nullptr, PTRACE_O_TRACESYSGOOD | PTRACE_O_TRACEEXEC | PTRACE_O_EXITKILL);

  Trace trace;
  while (WIFSTOPPED(status)) {
    const int signal = WSTOPSIG(status);
    const auto step = signal == k_system_call ? step_at_entry(pid) : std::nullopt;
    if (step && std::ranges::any_of(step->paths, [&](const fs::path& path) { return is_within(path, watched); })) {
      trace.steps.push_back(*step);
      if (proceed && !proceed(trace.steps.size() - 1)) {
        kill(pid, SIGKILL);
      }
    }
    ptrace(PTRACE_SYSCALL, pid, nullptr, signal == k_system_call || signal == SIGTRAP ? 0 : signal);
    waitpid(pid, &status, 0);
  }
  trace.code = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  trace.output = os::read_file(fmt::format("/proc/self/fd/{}", output.get()));
  return trace;
}

} // namespace ompiup::test
