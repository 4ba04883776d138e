#pragma once

#include "yaml/node.hpp"

namespace ompiup::recipe {

// The `id` or `name` of an entry of a recipe's list. It is empty for anything else.
std::string id_of(const yaml::Node& entry);

// `recipe` with a site's changes laid over it, as docs/recipes.md describes. Each value keeps its own file and line.
yaml::Node overlay(const yaml::Node& recipe, const yaml::Node& changes);

} // namespace ompiup::recipe
