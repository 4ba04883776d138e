#pragma once

#include "plan/plan.hpp"
#include "tree/tree.hpp"

namespace ompiup::modules {

// What puts an install in use. Module files, `run` and `env` are all made from this, so that they agree.
struct Usage {
  std::vector<plan::Variable> inherited; // set before the rest
  std::vector<plan::Variable> paths;     // each goes in front of what the variable holds
  std::vector<plan::Variable> variables;
  Strings unset;

  // `contents` is where the tree's files are now, which for a staged tree is not where it will be used.
  static Usage of(const tree::Tree& tree, const fs::path& contents, const plan::Plan& plan,
                  const recipe::EnvironmentRecipe& recipe);
  // Has it first do what turned `before` into `after`, as loading the site's modules does.
  void start_with(const os::Environment& before, const os::Environment& after);
  void apply_to(os::Environment& environment) const;
};

// An empty entry in MANPATH stands for the system's pages. In any other path it would mean the working directory.
inline bool keeps_empty_entry(const plan::Variable& path) { return path.name == "MANPATH"; }

} // namespace ompiup::modules
