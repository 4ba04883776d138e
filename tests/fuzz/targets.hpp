#pragma once

#include <map>
#include <string>

namespace ompiup::test {

// Each feeds one parser. It may refuse its input only with an Error, and throws anything else for a broken promise.
using FuzzTarget = void (*)(const std::string& input);
const std::map<std::string, FuzzTarget>& fuzz_targets();

void run_fuzz_target(FuzzTarget target, const std::string& input);

} // namespace ompiup::test
