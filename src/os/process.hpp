#pragma once

#include "os/environment.hpp"

#include <chrono>
#include <functional>

namespace ompiup::os {

struct Command {
  Strings arguments; // the program is sought on the PATH of `environment`
  Environment environment;
  fs::path directory;
  std::optional<std::chrono::milliseconds> timeout;
  std::size_t max_output = SIZE_MAX; // beyond it, the command is stopped
  bool ignores_interrupts = false;   // for cleaning up after one
};

struct Outcome {
  enum class End { exited, signalled, timed_out, flooded, not_started };

  End end = End::not_started;
  int code = 0; // the exit status, the signal, or errno
  std::string out;
  std::string err;
  double processor_seconds = 0; // with the children that it waited for

  bool ok() const { return end == End::exited && code == 0; }
  std::string text() const { return out + err; }
  std::string describe() const; // "exited with status 2"
};

// Both run the command in a session of its own, with no input. A time-out or an interrupt stops its whole tree.

// Keeps the first `limit` bytes of each stream.
Outcome capture(const Command& command, std::size_t limit = std::size_t{8} << 20);
// For a question whose answer is short: it is stopped once it has printed k_max_answer.
constexpr std::size_t k_max_answer = 8'000'000;
Outcome ask(const Strings& arguments, const Environment& environment, std::chrono::seconds timeout);
// Hands on both streams, merged, as they come, and keeps nothing.
Outcome stream(const Command& command, const std::function<void(std::string_view)>& consume);

// Becomes the command. Returns errno if that fails.
int replace_process(const Strings& arguments, const Environment& environment);

// Cuts a stream into lines, and overlong lines short, so that memory stays bounded.
class LineSplitter {
public:
  explicit LineSplitter(std::function<void(std::string_view)> consume) : m_consume(std::move(consume)) {}
  void feed(std::string_view data);
  void finish();

private:
  std::function<void(std::string_view)> m_consume;
  std::string m_line;
};

} // namespace ompiup::os
