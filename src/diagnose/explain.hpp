#pragma once

#include "diagnose/explainer.hpp"

namespace ompiup::diagnose {

// The log may be compressed. `-` is standard input.
Explanation explain_file(const recipe::Recipes& recipes, const recipe::Assets& assets, const fs::path& file,
                         const std::optional<Version>& release);
Explanation explain_text(const recipe::Recipes& recipes, const recipe::Assets& assets, std::string_view log,
                         const std::optional<Version>& release);

} // namespace ompiup::diagnose
