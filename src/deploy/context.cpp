#include "deploy/context.hpp"

namespace ompiup::deploy {
namespace {

config::Assets site_assets(const os::Environment& environment) {
  const auto directories = config::ConfigDirectories::from(environment);
  return config::Assets({directories.user, directories.system});
}

config::GlobalFlags completed(config::GlobalFlags flags, const os::Environment& environment) {
  flags.complete_from(environment);
  return flags;
}

} // namespace

Context::Context(config::GlobalFlags flags, bool wait_for_locks, Progress& reporter)
    : environment(os::Environment::current()), assets(site_assets(environment)), recipes(config::Recipes::load(assets)),
      profiles(completed(std::move(flags), environment), environment, assets, recipes), profile(profiles.resolve()),
      sites(recipes, assets, environment, reporter), progress(reporter), wait(wait_for_locks) {}

void Context::report(const Findings& findings) const {
  for (const auto& finding : findings) {
    progress.finding(finding);
  }
}

} // namespace ompiup::deploy
