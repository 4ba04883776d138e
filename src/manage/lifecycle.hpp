#pragma once

#include "install/lookup.hpp"

namespace ompiup::manage {

// Each gives the generation that is live afterwards.
store::Generation publish(const install::Context& context, const install::Reference& reference);
store::Generation roll_back(const install::Context& context, const std::string& name);
store::Generation make_default(const install::Context& context, const std::string& name);

// `may_remove` is asked under the name's lock. False if it said no.
bool remove_install(const install::Context& context, const std::string& name,
                    const std::function<bool(const store::Slot&)>& may_remove = {});

} // namespace ompiup::manage
