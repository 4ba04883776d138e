#pragma once

#include "install/install.hpp"

namespace ompiup::install {

// The id by which --skip-check overrules the check that the host has the processor and libraries for a tree.
constexpr const char* k_host_check = "host";

// Installs the tree of an exported archive. Of `flags` it takes the name, the prefix, the sum and the
// checks to skip. A failure is in the result; one that is the archive's or the host's fault leaves the root untouched.
InstallResult import_archive(const Context& context, const fs::path& archive, profile::BuildFlags flags,
                             const InstallOptions& options);

} // namespace ompiup::install
