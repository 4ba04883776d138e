#pragma once

#include "install/request.hpp"

namespace ompiup::sync {

// What made a live install, with its source pinned, for `rebuild`.
install::Request recorded_request(const install::Context& context, const std::string& name);

} // namespace ompiup::sync
