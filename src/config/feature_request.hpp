#pragma once

#include "config/profile.hpp"

namespace ompiup::config {

void read_features(const Node& node, Profile& profile, const Recipes& recipes);

// The words `auto`, `yes`, `no`, `internal`, `external`, `build` and `build:VERSION`; null for any other. Throws if the
// word does not suit.
std::optional<FeatureRequest> parse_feature_word(const FeatureRecipe& feature, const std::string& word,
                                                 const Recipes& recipes);

} // namespace ompiup::config
