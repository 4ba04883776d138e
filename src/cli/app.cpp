#include "cli/app.hpp"

#include "cli/command_line.hpp"
#include "os/parallel.hpp"
#include "os/process_table.hpp"
#include "os/signals.hpp"

#include <clocale>

namespace ompiup::cli {
namespace {

constexpr int k_run_failed = 125; // `run` passes its command's exit code on, so its own must stand apart
constexpr int k_signal_base = 128;

int dispatch(const CommandLine& line, Console& console) {
  if (const auto* plain = std::get_if<PlainAction>(&line.action())) {
    (*plain)(line.program(), console, line.trailing());
    return 0;
  }
  // `run` and `explain` change nothing, and may be waiting for input.
  if (line.verb() != "run" && line.verb() != "explain") {
    os::defer_interrupts();
  }
  using Scope = recipe::Recipes::Scope;
  const auto scope = line.verb() == "run" || line.verb() == "env" ? Scope::to_use : Scope::all;
  const install::Context context(line.flags(), line.may_wait(), console, scope);
  return std::get<Action>(line.action())({.context = context, .console = console, .trailing = line.trailing()});
}

void report_failure(Console& console, const Diagnostic& diagnostic) {
  console.error(diagnostic);
  console.print_json({{"error", error_json(diagnostic)}});
}

} // namespace

int run(const std::vector<std::string>& arguments) {
  std::setlocale(LC_CTYPE, "C.UTF-8"); // libarchive converts file names by it
  os::start_like_a_shell_command();
  os::make_threads_frugal();
  Console console;
  CommandLine line(console.options());
  try {
    const int code = line.parse(arguments) ? dispatch(line, console) : 0;
    if (code == 0) {
      require_output_written();
    }
    return code;
  } catch (const Interrupted& interrupt) {
    os::stop_descendants();
    report_failure(console, {.id = "interrupted",
                             .message = fmt::format("stopped by signal {}", interrupt.signal),
                             .hint = "every published install is whole; run the command again to finish"});
    return k_signal_base + interrupt.signal;
  } catch (const std::exception& exception) {
    const auto diagnostic = diagnose_exception(exception);
    report_failure(console, diagnostic);
    return line.verb() == "run" ? k_run_failed : static_cast<int>(diagnostic.code);
  }
}

} // namespace ompiup::cli
