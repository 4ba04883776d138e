#pragma once

#include "yaml/node.hpp"

namespace ompiup::recipe {

struct ReleaseFix {
  std::optional<VersionRange> releases; // null: for any release, and where the log names none
  std::string fix;
};

// How one kind of failure shows in a log.
struct Signature {
  std::string id;
  Severity severity = Severity::error;
  Strings any;
  Strings with;
  Strings unless;
  std::string cause;
  std::string rule; // whose fix it shares
  std::vector<ReleaseFix> fixes;
};

void from_node(const yaml::Node& node, Signature& signature);

} // namespace ompiup::recipe
