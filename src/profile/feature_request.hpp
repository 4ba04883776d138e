#pragma once

#include "profile/profile.hpp"

namespace ompiup::profile {

void read_features(const yaml::Node& node, Profile& profile, const recipe::Recipes& recipes);

// The words `auto`, `yes`, `no`, `internal`, `external`, `build` and `build:VERSION`; null for any other. Throws if the
// word does not suit.
std::optional<FeatureRequest> parse_feature_word(const recipe::FeatureRecipe& feature, const std::string& word,
                                                 const recipe::Recipes& recipes);

} // namespace ompiup::profile
