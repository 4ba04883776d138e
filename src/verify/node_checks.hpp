#pragma once

#include "verify/session.hpp"

namespace ompiup::verify {

// Adds the checks across nodes to the session's report. What keeps it from having nodes at all is thrown.
void check_nodes(Session& session, const NodeRequest& request);
Strings node_check_ids();

} // namespace ompiup::verify
