#pragma once

#include "plan/plan.hpp"
#include "recipe/recipes.hpp"

namespace ompiup::modules {

// Texts, by their paths in the tree.
using GeneratedFiles = std::map<fs::path, std::string>;

// The module files of a tree whose files are now in `contents`.
GeneratedFiles module_files(const plan::Plan& plan, const fs::path& contents, const recipe::Recipes& recipes,
                            const recipe::Assets& assets);

// Every parameter file of the release, whether it has settings or not.
GeneratedFiles parameter_files(const plan::Plan& plan, const recipe::Recipes& recipes, const recipe::Assets& assets);

// Changes when a site edits a template, or the variables that every module sets.
std::string templates_digest(const recipe::Assets& assets, const recipe::EnvironmentRecipe& recipe);

} // namespace ompiup::modules
