#pragma once

#include "base/error.hpp"
#include "base/progress.hpp"
#include "profile/profile_stack.hpp"
#include "site/site_cache.hpp"

namespace ompiup::install {

// What every command works from.
struct Context {
  os::Environment environment;
  recipe::Assets assets;
  recipe::Recipes recipes;
  profile::ProfileStack profiles;
  profile::Profile profile; // without any release's overrides
  mutable site::SiteCache sites;
  Progress& progress;
  bool wait = true;

  Context(profile::GlobalFlags flags, bool wait_for_locks, Progress& reporter,
          recipe::Recipes::Scope scope = recipe::Recipes::Scope::all);
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;
  ~Context() = default;

  void report(const Findings& findings) const;
};

} // namespace ompiup::install
