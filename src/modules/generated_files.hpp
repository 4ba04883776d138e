#pragma once

#include "config/recipes.hpp"
#include "plan/plan.hpp"

namespace ompiup::modules {

// Texts, by their paths in the tree.
using GeneratedFiles = std::map<fs::path, std::string>;

// The module files of a tree whose files are now in `contents`.
GeneratedFiles module_files(const plan::Plan& plan, const fs::path& contents, const config::Recipes& recipes,
                            const config::Assets& assets);

// Every parameter file of the release, whether it has settings or not.
GeneratedFiles parameter_files(const plan::Plan& plan, const config::Recipes& recipes, const config::Assets& assets);

// Changes when a site edits a template.
std::string templates_digest(const config::Assets& assets);

} // namespace ompiup::modules
