#pragma once

#include "verify/session.hpp"

namespace ompiup::verify {

// Adds the checks across nodes to the session's report. Throws if it cannot get any nodes, unless `is_gate` is set.
void check_nodes(Session& session, const NodeRequest& request);
Strings node_check_ids();

} // namespace ompiup::verify
