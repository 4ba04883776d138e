#include "install/context.hpp"

namespace ompiup::install {
namespace {

recipe::Assets site_assets(const os::Environment& environment) {
  const auto directories = recipe::ConfigDirectories::from(environment);
  return recipe::Assets({directories.user, directories.system});
}

profile::GlobalFlags completed(profile::GlobalFlags flags, const os::Environment& environment) {
  flags.complete_from(environment);
  return flags;
}

} // namespace

Context::Context(profile::GlobalFlags flags, bool wait_for_locks, Progress& reporter, recipe::Recipes::Scope scope)
    : environment(os::Environment::current()), assets(site_assets(environment)),
      recipes(recipe::Recipes::load(assets, scope)),
      profiles(completed(std::move(flags), environment), environment, assets, recipes), profile(profiles.resolve()),
      sites(recipes, assets, environment, reporter), progress(reporter), wait(wait_for_locks) {}

void Context::report(const Findings& findings) const {
  for (const auto& finding : findings) {
    progress.finding(finding);
  }
}

} // namespace ompiup::install
