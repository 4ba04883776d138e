#pragma once

#include "plan/plan.hpp"

namespace ompiup::store {

// A module file is a fixed link into the live tree, so that tree and module switch together.
struct ModuleLink {
  fs::path path;
  fs::path target;

  bool is_in_place() const;
  // Whether something else has its name, as after an editor has turned it into a file.
  bool is_replaced() const;
  bool operator==(const ModuleLink&) const = default;
};

using ModuleLinks = std::vector<ModuleLink>;

ModuleLinks module_links(const plan::Plan& plan);

// Throws if the links could not be made, or would replace a file that is not one of `owned`.
void check_module_links(const ModuleLinks& links, const ModuleLinks& owned);
void make_module_links(const ModuleLinks& links);
// Removes those that are still ompiup's, but for `kept`.
void remove_module_links(const ModuleLinks& links, const ModuleLinks& kept);

} // namespace ompiup::store
