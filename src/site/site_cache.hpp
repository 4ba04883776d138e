#pragma once

#include "base/progress.hpp"
#include "recipe/assets.hpp"
#include "site/site.hpp"

#include <future>
#include <mutex>

namespace ompiup::site {

// The site as a build sees it, with the profile's modules loaded.
struct View {
  os::Environment environment;
  Site site;
};

// Looks at the site once for all profiles that would see the same. It may be used from several threads.
class SiteCache {
public:
  SiteCache(const recipe::Recipes& recipes, const recipe::Assets& assets, os::Environment environment,
            Progress& progress)
      : m_recipes(recipes), m_assets(assets), m_environment(std::move(environment)), m_progress(progress) {}

  // With `slurm.detect`, the hardware is a compute node's.

  const View& view(const profile::Profile& profile, const fs::path& sysroot = {});

private:
  View look(profile::Profile profile, const fs::path& sysroot);
  Site node_hardware(const profile::Profile& profile);

  const recipe::Recipes& m_recipes;
  const recipe::Assets& m_assets;
  os::Environment m_environment;
  Progress& m_progress;
  std::mutex m_node_mutex;
  std::map<std::string, std::shared_future<Site>> m_node_hardware; // by partition
  std::mutex m_mutex;
  std::map<std::string, std::shared_future<View>> m_views;
};

} // namespace ompiup::site
