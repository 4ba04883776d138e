#pragma once

#include "yaml/node.hpp"

namespace ompiup::recipe {

// A condition on an installed tree. It holds when every part that is given holds.
struct TreeCondition {
  VersionRange releases;
  std::optional<Pattern> output; // of `ompi_info --all --parsable`
  std::optional<Pattern> unless;

  bool holds(const Version& release, const std::string& info_output) const;
};

struct Omission {
  TreeCondition when;
  std::string only_case; // empty if the whole check is left out
  std::string why;
};

struct JobVariables {
  TreeCondition when;
  std::map<std::string, std::string> set;
};

struct CheckRecipe {
  std::string name;
  Strings settings; // patterns of the parameters that can break it
  std::vector<Omission> left_out;
  std::vector<JobVariables> variables;
};

// What the checks that run jobs on this host know about Open MPI.
struct GateRecipe {
  std::string needs; // a name that mpi.h must declare
  Strings settings;
  std::vector<JobVariables> variables;
  std::vector<CheckRecipe> checks;
};

void from_node(const yaml::Node& node, GateRecipe& recipe);

} // namespace ompiup::recipe
