#pragma once

#include "install/lookup.hpp"

namespace ompiup::install {

// The generation for NAME, NAME@N, a series or a spec. If there is none, the error says what would install it.
store::Generation find_wanted(const Context& context, const std::string& wanted);

// The same, but with nothing wanted it goes by the nearest project pin, and then by the default.
store::Generation choose_generation(const Context& context, const std::string& wanted);

// What puts it in use in place of whatever `env` or `run` has put in use. It loads the site's modules that the
// generation was built with; those that will not load get a warning.
modules::Usage usage_of(const Context& context, const store::Generation& generation);

} // namespace ompiup::install
