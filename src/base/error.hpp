#pragma once

#include "base/finding.hpp"

#include <stdexcept>
#include <string>
#include <vector>

namespace ompiup {

enum class ExitCode { ok = 0, failure = 1, usage = 2, no_source = 3, cannot_build = 4, check_failed = 5, busy = 6 };

struct Diagnostic {
  ExitCode code = ExitCode::failure;
  std::string id;
  std::string message;
  std::string hint;
  std::vector<std::string> details; // lines that show the cause, such as a compiler's errors
  std::string log;
};

// Only the command-line layer renders one, as text or as JSON.
class Error : public std::runtime_error {
public:
  explicit Error(Diagnostic diagnostic) : std::runtime_error(diagnostic.message), m_diagnostic(std::move(diagnostic)) {}
  Error(ExitCode code, std::string id, std::string message, std::string hint)
      : Error(Diagnostic{.code = code, .id = std::move(id), .message = std::move(message), .hint = std::move(hint)}) {}

  const Diagnostic& diagnostic() const { return m_diagnostic; }

private:
  Diagnostic m_diagnostic;
};

// Not a std::exception, so that no handler that recovers from a failure can swallow a Ctrl-C.
struct Interrupted {
  int signal = 0;
};

// The diagnostic of any exception: an Error's own, or one made from a system error.
Diagnostic diagnose_exception(const std::exception& exception);

inline Finding as_finding(const Diagnostic& problem, Severity severity) {
  return {.id = problem.id,
          .severity = severity,
          .cause = problem.message,
          .fix = problem.hint,
          .evidence = problem.details};
}

[[noreturn]] void throw_system_error(int error_number, const std::string& action);

} // namespace ompiup
