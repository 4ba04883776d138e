#pragma once

#include "os/environment.hpp"

namespace ompiup::purge {

// Throws for `/` and `/usr`, which are the package manager's whatever it says.
void refuse_system_prefix(const fs::path& prefix);
// Throws if dpkg or rpm owns one of `files`, which are absolute, or if it is installed and gives no answer.
void refuse_packaged_files(const Paths& files, const os::Environment& environment);

} // namespace ompiup::purge
