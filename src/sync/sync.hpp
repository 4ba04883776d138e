#pragma once

#include "install/install.hpp"
#include "sync/install_list.hpp"

namespace ompiup::sync {

struct SyncOptions {
  Strings names;
  LockOptions lock;
  install::InstallOptions install;
};

struct SyncReport {
  std::vector<install::InstallResult> results;
  Strings unlisted; // installed, but not in the profile
};

// Every entry is planned before anything is built, and a mistake in one is thrown. Any other failure stops only its
// own install, and goes to `on_failure` at once.
SyncReport sync(const install::Context& context, const SyncOptions& options,
                const std::function<void(const Diagnostic&)>& on_failure);

} // namespace ompiup::sync
