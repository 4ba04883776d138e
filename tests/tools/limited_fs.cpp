// Usage: limited-fs no-exchange|no-locks COMMAND...
// Runs the command with the kernel answering as it does for NFS (no RENAME_EXCHANGE), or for a mount with no locks.
#include <array>
#include <cerrno>
#include <cstddef>
#include <cstdio>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <string_view>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace {

bool refuse(unsigned call, unsigned argument, unsigned value, unsigned error) {
  const auto argument_offset = static_cast<unsigned>(offsetof(seccomp_data, args) + sizeof(__u64) * argument);
  std::array<sock_filter, 6> filter{{
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 3),
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, argument_offset),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, value, 0, 1),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | error),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
  }};
  const sock_fprog program{filter.size(), filter.data()};
  return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 && prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0;
}

} // namespace

int main(int argc, char** argv) {
  if (argc > 2 && (std::string_view(argv[1]) == "no-locks" ? refuse(SYS_fcntl, 1, F_SETLK, ENOLCK)
                                                           : refuse(SYS_renameat2, 4, RENAME_EXCHANGE, EINVAL))) {
    execvp(argv[2], argv + 2);
  }
  std::perror("limited-fs");
  return 127;
}
