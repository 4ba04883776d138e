#pragma once

#include "recipe/assets.hpp"
#include "site/site.hpp"

namespace ompiup::site {

// The site's Lmod or Environment Modules.
class ModuleSystem {
public:
  explicit ModuleSystem(const recipe::Assets& assets);

  // Gives `environment` with the modules loaded. Throws with the module system's own words if they will not load.
  os::Environment load(const os::Environment& environment, const Strings& names) const;
  // Gives `environment` with those of the modules unloaded that were loaded, and no compiler named.
  os::Environment without(os::Environment environment, const Strings& names) const;
  // The loaded modules that the site's compilers come from.
  Strings compiler_modules(const os::Environment& environment, const Site& site) const;

private:
  std::string m_script;
};

// Each of `names` with the version that was loaded for it.
Strings full_module_names(const os::Environment& loaded, const Strings& names);

} // namespace ompiup::site
