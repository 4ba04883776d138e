#pragma once

#include "modules/usage.hpp"

namespace ompiup::modules {

enum class Shell { sh, fish, csh };

std::string shell_script(const Usage& usage, Shell shell);

// The lines for $GITHUB_ENV. That file can neither refer to a variable nor unset one, so it gets the values that
// `environment` would come to, and an empty one for what must go.
std::string github_environment(const Usage& usage, const os::Environment& environment);

} // namespace ompiup::modules
