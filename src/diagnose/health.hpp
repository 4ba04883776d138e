#pragma once

#include "inspect/parameter_file.hpp"
#include "inspect/tree.hpp"
#include "inspect/tree_info.hpp"
#include "plan/plan.hpp"

namespace ompiup::diagnose {

// An installed Open MPI, ours or not, with the shell and the machine around it.
struct Patient {
  const config::Recipes& recipes;
  const os::Environment& shell;
  const site::Site& site;
  inspect::Tree tree;
  const plan::Plan* plan = nullptr; // null for a tree that ompiup did not build
  inspect::TreeInfo info;           // empty if its ompi_info fails
};

// One MCA parameter that a job would be given.
struct GivenParameter {
  std::string name;
  std::string value;
  std::string origin; // a file, or the variable
  bool from_file = false;
};

// Weakest first.
std::vector<GivenParameter> given_parameters(const Patient& patient);

// Each changes nothing, and finds nothing in a healthy install.
Findings examine_files(const Patient& patient);
Findings examine_shell(const Patient& patient);
Findings examine_parameters(const Patient& patient);
Findings examine_site(const Patient& patient);

} // namespace ompiup::diagnose
