#pragma once

#include "install/context.hpp"
#include "profile/build_flags.hpp"
#include "store/writer.hpp"
#include "tree/tree.hpp"
#include "tree/tree_info.hpp"

namespace ompiup::install {

// An Open MPI that someone built by hand. Throws if `prefix` holds none.
tree::Tree foreign_tree(const Context& context, const fs::path& prefix);

// With what --like takes from its tree, unless they have that already.
profile::BuildFlags with_imitation(const Context& context, profile::BuildFlags flags);
// Lays those options, features and parameters beneath what `profile` says.
void imitate(profile::Profile& profile, const profile::BuildFlags& flags, const recipe::Recipes& recipes);

// The plan that the tree at the prefix of `next` would have had, as far as the tree shows it.
plan::Plan plan_of_foreign_tree(const Context& context, const plan::Plan& next);

// Makes that tree the live generation, and names the plug-ins in it that `successor` does not have.
void adopt(const Context& context, store::Writer& writer, const plan::Plan& plan, const fs::path& successor);

// The warning, if one is due, about what else than Open MPI the tree at `prefix` holds and `successor` lacks.
Findings other_files_left_behind(const fs::path& prefix, const fs::path& successor, const recipe::TreeRecipe& recipe);

} // namespace ompiup::install
