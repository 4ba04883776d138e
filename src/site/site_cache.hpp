#pragma once

#include "config/assets.hpp"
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
  SiteCache(const config::Recipes& recipes, const config::Assets& assets, os::Environment environment)
      : m_recipes(recipes), m_assets(assets), m_environment(std::move(environment)) {}

  const View& view(const config::Profile& profile, const fs::path& sysroot = {});

private:
  View look(config::Profile profile, const fs::path& sysroot) const;

  const config::Recipes& m_recipes;
  const config::Assets& m_assets;
  os::Environment m_environment;
  std::mutex m_mutex;
  std::map<std::string, std::shared_future<View>> m_views;
};

} // namespace ompiup::site
