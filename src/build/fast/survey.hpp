#pragma once

#include "build/step.hpp"

namespace ompiup::build {

// One call of `libtool --mode=compile` that make would make.
struct LibtoolRequest {
  fs::path directory;
  fs::path script;
  Strings arguments;
};

// What a recursive make would do.
struct Survey {
  Paths directories; // in the order in which their own targets are made
  std::vector<LibtoolRequest> requests;
};

bool is_automake_file(const fs::path& makefile);

// Asks each Makefile at and below `top`, with `rules` (templates/survey.mk) read after it. On the way, generated
// headers and sources are made. Null if any of them is not automake's.
std::optional<Survey> survey_tree(const fs::path& top, const fs::path& rules, const os::Environment& environment,
                                  int jobs);

} // namespace ompiup::build
