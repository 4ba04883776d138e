#pragma once

#include "deploy/installs.hpp"

namespace ompiup::deploy {

// Each gives the generation that is live afterwards.
store::Generation publish(const Context& context, const Reference& reference);
store::Generation roll_back(const Context& context, const std::string& name);
store::Generation make_default(const Context& context, const std::string& name);

void remove_install(const Context& context, const std::string& name);

} // namespace ompiup::deploy
