#pragma once

#include "base/finding.hpp"
#include "plan/plan.hpp"

namespace ompiup::store {

// The default is one line of a `.version` file, which both module systems read. ompiup changes only that line, and only
// in a file that it began.

bool is_default(const plan::Modules& modules);
// Whether it is the first release, not a debug build, among the modules beside it.
bool deserves_default(const fs::path& root, const plan::Plan& plan);

void make_default(const fs::path& root, const plan::Modules& modules);
// The same, unless some module is the default already.
void make_default_if_none(const fs::path& root, const plan::Modules& modules);
void withdraw_default(const fs::path& root, const plan::Modules& modules);

// A hidden module is another line of that file. `module avail` leaves it out, but it still loads by its full name.
void mark_hidden(const fs::path& root, const plan::Modules& modules, bool hidden);
// A warning if a module that should be hidden is not.
Findings still_listed(const plan::Modules& modules);

// A warning if a file beside the marker keeps Lmod from reading it.
Findings hidden_default(const plan::Modules& modules);

} // namespace ompiup::store
