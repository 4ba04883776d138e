#pragma once

#include <string>
#include <vector>

namespace ompiup::cli {

// Gives the exit code.
int run(const std::vector<std::string>& arguments);

} // namespace ompiup::cli
