#pragma once

#include "install/planning.hpp"
#include "store/record.hpp"

namespace ompiup::install {

// The site's own settings in the `etc` of the tree that is being replaced. Dropping them could break jobs that work
// today, so they go on into the new tree until the profile takes them over.
struct Carried {
  std::vector<plan::Parameter> parameters; // all of the new tree's: the plan's, as they come out with the site's own
  std::map<fs::path, fs::path> files;      // the old file, by its path in the new tree
  Strings seen;                            // the digests of the files that all this was taken from
  Findings findings;
};

// `old` is null for a tree that was built by hand.
Carried settings_to_carry(const Context& context, const PlannedInstall& planned, const store::Record* old,
                          const fs::path& new_tree);

} // namespace ompiup::install
