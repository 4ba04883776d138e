#pragma once

#include "verify/node_session.hpp"

namespace ompiup::verify {

// The library that the tree's programs load on this host. A packaged tree has it deeper than in `lib`.
fs::path main_library(Session& session);

// A few of the tree's plug-ins, which between them need every outside library that any of them needs.
Paths plugins_with_outside_libraries(const fs::path& library_directory);

// Compares the files that the ranks loaded on each node: with this host's if they are the tree's, else with its peers'.
// It adds a warning for differences in what the build does not depend on.
Complaints nodes_with_other_libraries(NodeSession& cluster, const std::vector<Launch>& launches);

} // namespace ompiup::verify
