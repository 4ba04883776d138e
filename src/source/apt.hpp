#pragma once

#include "base/path.hpp"

#include <string>

namespace ompiup::source {

// The Debian mirror that apt is set up to use; "" on other systems.
std::string debian_mirror(const fs::path& apt_directory);
// The proxy through which apt reaches `url`; "" if it has none of its own.
std::string apt_proxy(const fs::path& apt_directory, const std::string& url);

} // namespace ompiup::source
