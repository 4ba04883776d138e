#pragma once

#include "install/context.hpp"
#include "store/writer.hpp"
#include "tree/tree.hpp"
#include "tree/tree_info.hpp"

namespace ompiup::install {

// An Open MPI that someone built by hand. Throws if `prefix` holds none.
tree::Tree foreign_tree(const Context& context, const fs::path& prefix);

// Lays the options, features and parameters of the build at `prefix` beneath what `profile` says.
void imitate(const Context& context, profile::Profile& profile, const fs::path& prefix);

// The plan that the tree at the prefix of `next` would have had, as far as the tree shows it.
plan::Plan plan_of_foreign_tree(const Context& context, const plan::Plan& next);

// Makes that tree the live generation, and names the plug-ins in it that `successor` does not have.
void adopt(const Context& context, store::Writer& writer, const plan::Plan& plan, const fs::path& successor);

} // namespace ompiup::install
