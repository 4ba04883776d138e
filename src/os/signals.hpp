#pragma once

#include <chrono>
#include <csignal>

namespace ompiup::os {

// Undoes what a daemon's child may inherit: an ignored SIGCHLD, under which no child can be waited for, blocked
// signals, and closed standard streams, whose numbers the next files that are opened would take.
void start_like_a_shell_command();

// From here on SIGINT, SIGTERM and SIGHUP only set a flag, which long work polls, so that destructors run.
// This process also becomes the parent of its descendants' orphans, so that none can escape being stopped.
void defer_interrupts();

int pending_interrupt();
void throw_if_interrupted();
void sleep_interruptibly(std::chrono::milliseconds duration);

// Holds back every signal that can be held, for steps that must not be parted.
class SignalsBlocked {
public:
  SignalsBlocked();
  SignalsBlocked(const SignalsBlocked&) = delete;
  SignalsBlocked& operator=(const SignalsBlocked&) = delete;
  ~SignalsBlocked();

private:
  sigset_t m_previous{};
};

} // namespace ompiup::os
