#pragma once

#include "os/environment.hpp"

#include <string>

namespace ompiup::source {

// The Debian mirror that apt is set up to use; "" on other systems.
std::string debian_mirror(const fs::path& apt_directory);
// The proxy through which apt reaches `url`: "" if it is told to go direct, and null if it has no setting.
std::optional<std::string> apt_proxy(const os::Environment& environment, const std::string& url);

} // namespace ompiup::source
