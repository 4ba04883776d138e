#pragma once

#include "verify/session.hpp"

namespace ompiup::verify {

// What the tree holds and says about itself.
Verdict check_version(Session& session);
Verdict check_features(Session& session);
Verdict check_debug(Session& session);
Verdict check_defaults(Session& session);
Verdict check_linkage(Session& session);

// Its compiler wrappers.
Verdict check_wrappers(Session& session);
Verdict check_compile_c(Session& session);
Verdict check_compile_fortran(Session& session);

// What it does when it runs.
Verdict check_world_size(Session& session);
Verdict check_ring(Session& session);
Verdict check_reduce_scatter(Session& session);
Verdict check_reductions(Session& session);
Verdict check_standard_abi(Session& session);
Verdict check_isolation(Session& session);
Verdict check_commands(Session& session);

} // namespace ompiup::verify
