#pragma once

#include "build/step.hpp"

namespace ompiup::build {

// Writes the Makefiles and headers of a tree that was configured with --no-create, `jobs` at a time.
void run_config_status(const Workplace& place, int jobs);

} // namespace ompiup::build
