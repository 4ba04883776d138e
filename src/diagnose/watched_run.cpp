#include "diagnose/watched_run.hpp"

#include "os/files.hpp"
#include "os/process_table.hpp"
#include "os/signals.hpp"

#include <atomic>
#include <future>
#include <utility>

namespace ompiup::diagnose {
namespace {

using namespace std::chrono_literals;

// Ranks that srun starts are not this process's descendants, so they are known by a variable.
std::vector<pid_t> ranks_marked(const std::string& mark, const fs::path& tree) {
  std::vector<pid_t> ranks;
  for (const auto& process : os::processes_using(tree)) {
    const auto own = fs::path("/proc") / std::to_string(process.pid);
    if (has_text(os::try_read(own / "environ").value_or(""), mark) &&
        has_text(os::try_read(own / "maps").value_or(""), "/libmpi.so")) {
      ranks.push_back(process.pid);
    }
  }
  return ranks;
}

std::string backtrace_of(pid_t pid, const os::Environment& environment, const fs::path& script) {
  os::Command gdb{.arguments = {"gdb", "-nx", "-batch", "-iex", "set debuginfod enabled off"},
                  .environment = environment,
                  .timeout = 60s};
  gdb.environment.unset("DEBUGINFOD_URLS");
  if (!script.empty()) {
    append(gdb.arguments, {"-ix", script.string()});
  }
  // The values of arguments and variables may be the user's data.
  append(gdb.arguments,
         {"-iex", "set print frame-arguments none", "-p", std::to_string(pid), "-ex", "thread apply all bt"});
  const auto outcome = os::capture(gdb);
  auto text = fmt::format("=== process {}\n{}", pid, outcome.out);
  if (!has_text(outcome.out, "#0")) {
    text += fmt::format("gdb {}\n{}", outcome.describe(), outcome.err);
  }
  return text + "\n";
}

} // namespace

WatchedRun watch_run(os::Command command, const fs::path& tree, const fs::path& gdb_script,
                     const recipe::ReportRecipe& recipe) {
  constexpr std::size_t k_kept_bytes = std::size_t{8} << 20;
  const auto patience = std::exchange(command.timeout, std::nullopt).value_or(60s);
  const auto plain_environment = command.environment;
  const auto mark = fs::unique_path("%%%%%%%%%%%%%%%%").string();
  command.environment.set(recipe.run_variables);
  command.environment.set("OMPIUP_REPORT", mark);

  WatchedRun run;
  std::atomic<bool> crashed{false};
  auto running = std::async(std::launch::async, [&] {
    os::LineSplitter splitter([&](std::string_view line) { crashed = crashed || recipe.crash.found_in(line); });
    return os::stream(command, [&](std::string_view data) {
      splitter.feed(data);
      run.output += data;
      // The middle is dropped, because the start shows the launch and the end shows the failure.
      if (run.output.size() > 2 * k_kept_bytes) {
        run.output.replace(k_kept_bytes / 2, k_kept_bytes, "\n[...]\n");
      }
    });
  });
  const auto deadline = std::chrono::steady_clock::now() + patience;
  while (running.wait_for(100ms) != std::future_status::ready) {
    if (crashed || std::chrono::steady_clock::now() > deadline) {
      run.ending = crashed ? "crashed" : fmt::format("hung for {}s", patience / 1s);
      for (const auto pid : ranks_marked(mark, tree)) {
        run.backtraces += backtrace_of(pid, plain_environment, gdb_script);
      }
      os::stop_descendants();
      break;
    }
  }
  const auto outcome = running.get();
  if (run.ending.empty()) {
    run.ending = outcome.describe();
  }
  return run;
}

} // namespace ompiup::diagnose
