#pragma once

#include "deploy/request.hpp"

namespace ompiup::deploy {

// What made a live install, with its source pinned, for `rebuild`.
Request recorded_request(const Context& context, const std::string& name);

} // namespace ompiup::deploy
