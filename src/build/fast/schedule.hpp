#pragma once

#include "recipe/speed_recipe.hpp"

namespace ompiup::build {

// A makefile that makes $(GOAL) in each of `directories` alone. It keeps their order, except among neighbours that the
// recipe calls independent.
std::string schedule_directories(const fs::path& top, const Paths& directories, const recipe::SpeedRecipe& recipe);

} // namespace ompiup::build
