#include "os/signals.hpp"

#include "base/error.hpp"

#include <atomic>
#include <fcntl.h>
#include <sys/prctl.h>
#include <thread>
#include <unistd.h>

namespace ompiup::os {
namespace {

std::atomic<int> g_interrupt{0};

void note_interrupt(int signal) { g_interrupt = signal; }

void do_nothing(int /*signal*/) {}

void handle(int signal, void (*handler)(int)) {
  struct sigaction action {};
  action.sa_handler = handler;
  sigaction(signal, &action, nullptr);
}

} // namespace

void start_like_a_shell_command() {
  handle(SIGCHLD, SIG_DFL);
  sigset_t none;
  sigemptyset(&none);
  pthread_sigmask(SIG_SETMASK, &none, nullptr);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) {
      open("/dev/null", O_RDWR); // takes the lowest free number, which is this one
    }
  }
}

void defer_interrupts() {
  handle(SIGINT, note_interrupt);
  handle(SIGTERM, note_interrupt);
  struct sigaction hangup {};
  if (sigaction(SIGHUP, nullptr, &hangup) == 0 && hangup.sa_handler != SIG_IGN) { // nohup must keep working
    handle(SIGHUP, note_interrupt);
  }
  // A closed pipe or a file size limit becomes a failed write. Unlike SIG_IGN, a handler is not inherited.
  handle(SIGPIPE, do_nothing);
  handle(SIGXFSZ, do_nothing);
  prctl(PR_SET_CHILD_SUBREAPER, 1);
}

int pending_interrupt() { return g_interrupt; }

void throw_if_interrupted() {
  if (const int signal = pending_interrupt(); signal != 0) {
    throw Interrupted{signal};
  }
}

void sleep_interruptibly(std::chrono::milliseconds duration) {
  constexpr std::chrono::milliseconds k_slice{20};
  for (auto left = duration; left.count() > 0; left -= k_slice) {
    throw_if_interrupted();
    std::this_thread::sleep_for(std::min(left, k_slice));
  }
}

SignalsBlocked::SignalsBlocked() {
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, &m_previous);
}

SignalsBlocked::~SignalsBlocked() { pthread_sigmask(SIG_SETMASK, &m_previous, nullptr); }

} // namespace ompiup::os
