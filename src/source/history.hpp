#pragma once

#include "source/resolved.hpp"

namespace ompiup::source {

// The specs of the releases, snapshots or commits from `first` to `last`, both included, in the order in which they
// were made. Throws unless the two are of one such kind, and in that order.
Strings history_between(Resolved first, Resolved last, const profile::Profile& profile,
                        const recipe::ReleaseRecipe& recipe, Progress& progress);

} // namespace ompiup::source
