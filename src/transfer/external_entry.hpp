#pragma once

#include "plan/plan.hpp"
#include "recipe/recipes.hpp"

namespace ompiup::transfer {

// What makes another tool use an install as its MPI.
struct ExternalEntry {
  std::string file_name; // that the tool expects
  std::string text;
};

ExternalEntry spack_entry(const plan::Plan& plan, const recipe::ExportRecipe& recipe, const recipe::Assets& assets);
// Throws for an install that has no module.
ExternalEntry easybuild_entry(const plan::Plan& plan, const recipe::Assets& assets);

} // namespace ompiup::transfer
