#include "build/step.hpp"

#include "base/pattern.hpp"
#include "base/quote.hpp"
#include "build/failure.hpp"
#include "os/files.hpp"

namespace ompiup::build {

void run_step(const Step& step, const Workplace& place) {
  const auto log_file = place.logs / (step.label + ".log");
  os::OutputFile log(log_file, os::OutputFile::Mode::append);
  log.write("$ " + shell_command(step.arguments) + "\n");

  Activity activity(place.progress, step.label);
  const Pattern counted(step.counted);
  std::uint64_t done = 0;
  FailureReader reader;
  os::LineSplitter splitter([&](std::string_view line) {
    reader.read(line);
    if (step.on_line) {
      step.on_line(line);
    }
    place.progress.tool_output(line);
    if (step.expected > 0 && counted.found_in(line)) {
      ++done;
      activity.advance(done, std::max(static_cast<std::uint64_t>(step.expected), done + done / 50));
    }
  });
  const auto outcome =
      os::stream({.arguments = step.arguments, .environment = place.environment, .directory = place.source},
                 [&](std::string_view data) {
                   log.write(data);
                   splitter.feed(data);
                 });
  splitter.finish();
  log.close();
  if (!outcome.ok()) {
    auto diagnostic = reader.diagnose(place.source, place.logs);
    diagnostic.message = fmt::format("the {} step failed: it {}", step.label, outcome.describe());
    if (diagnostic.id.empty()) {
      diagnostic.id = step.label + "-failed";
    }
    diagnostic.log = log_file.string();
    throw Error(diagnostic);
  }
  activity.finish();
}

} // namespace ompiup::build
