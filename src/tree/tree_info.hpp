#pragma once

#include "base/version.hpp"
#include "os/process.hpp"

#include <set>

namespace ompiup::tree {

struct ParameterState {
  std::string value;
  std::string source; // "default", "file (PATH:LINE)", "environment"
};

// What an install says about itself.
struct TreeInfo {
  std::string output;                            // of `ompi_info --all --parsable`
  std::map<std::string, std::string> properties; // such as "option:debug"
  std::set<std::string> components;              // such as "pml/ucx", with the launcher's
  std::map<std::string, ParameterState> parameters;
  std::map<std::string, ParameterState> launcher_parameters; // from 5.0, where PRRTE has its own

  void add_ompi_info(const std::string& text);
  void add_prte_info(const std::string& text);

  std::string property(const std::string& name) const;
  std::optional<Version> version() const;
  Strings configure_arguments() const;
};

// Runs the tree's ompi_info, and its prte_info if it has one. Throws if they fail.
TreeInfo query_tree(const fs::path& tree, const os::Environment& environment, std::chrono::seconds timeout);

} // namespace ompiup::tree
