#pragma once

#include <string>

namespace YAML {
class Node;
}

namespace ompiup::yaml {

// The one document in `text`. It throws for one that is too large or too deep once its aliases are expanded, so
// nothing that walks the result needs a limit of its own.
YAML::Node load_yaml(const std::string& text, const std::string& label);

[[noreturn]] void fail_at(const std::string& label, int line, const std::string& problem, const std::string& hint);
// For a line such as `key:value` or `key = value`.
[[noreturn]] void fail_at_misspelt_pair(const std::string& label, int line, const std::string& pair);

} // namespace ompiup::yaml
