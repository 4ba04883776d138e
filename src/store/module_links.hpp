#pragma once

#include "store/slot.hpp"

namespace ompiup::store {

// A module file is a fixed link into the live tree, so that tree and module switch together.
struct ModuleLink {
  fs::path path;
  fs::path target;

  bool is_in_place() const;
  bool operator==(const ModuleLink&) const = default;
};

std::vector<ModuleLink> module_links(const plan::Plan& plan);

// Throws if the links could not be made, or would replace a file that is not the `live` plan's.
void check_module_links(const plan::Plan& plan, const plan::Plan* live);
void make_module_links(const plan::Plan& plan);
// Removes the links of `plan` that `next` does not have, and the default marker if it names a module that goes.
void remove_module_links(const fs::path& root, const plan::Plan& plan, const plan::Plan* next);

// The marker is a `.version` file, which both module systems read. One that ompiup did not write is never changed.
bool is_default(const plan::Plan& plan);
// Whether it is the first release, not a debug build, among the modules beside it.
bool deserves_default(const fs::path& root, const plan::Plan& plan);
void make_default(const fs::path& root, const plan::Plan& plan, bool only_if_none);

} // namespace ompiup::store
