#pragma once

#include "modules/usage.hpp"

namespace ompiup::modules {

// `env` and `run` note what they changed in the variable OMPIUP_ENV, so that a later one can take it back.

// Has `usage` also set that variable. `before` is the environment that it will be applied to.
void make_undoable(Usage& usage, const os::Environment& before);

// What the user has changed since stays changed.
os::Environment without_usage(const os::Environment& environment);

// Has `usage` first turn `environment` into without_usage(environment).
void start_by_undoing(Usage& usage, const os::Environment& environment);

} // namespace ompiup::modules
