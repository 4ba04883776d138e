#pragma once

#include "base/progress.hpp"
#include "os/process.hpp"

namespace ompiup::build {

// One long command of a build.
struct Step {
  std::string label; // also names its log
  Strings arguments;
  std::string counted; // a pattern for the lines that mark progress
  int expected = 0;
  std::function<void(std::string_view)> on_line;
};

struct Workplace {
  fs::path source;
  fs::path logs;
  fs::path prefix; // the prefix that the source is configured for
  os::Environment environment;
  Progress& progress;
};

// Runs the step in the source tree, with all its output in LOGS/LABEL.log. A failure throws with the lines that show
// the cause.
void run_step(const Step& step, const Workplace& place);

} // namespace ompiup::build
