#pragma once

#include "plan/plan.hpp"

namespace ompiup::plan {

// Reasons are left out of the keys: they name profile lines and devices, which change without changing the install.
// Records hold the keys, so a change in how they are made has every site build again. Something new may therefore enter
// a key only in the plans that have it.

// `loaded_modules` are the site's modules that the build has.
std::string build_key(const Build& build, const Strings& loaded_modules);
std::string settings_key(const Plan& plan, const std::string& templates_digest);

// The key that this build has in a record from before input files, linked files and wrappers were looked at.
std::string build_key_without_inputs(const Plan& plan);

// Records do not hold a build's environment, but their keys show whether it was this one.
bool was_built_in(const std::map<std::string, std::string>& environment, const Plan& installed);

} // namespace ompiup::plan
