#pragma once

#include "deploy/context.hpp"
#include "diagnose/explainer.hpp"

namespace ompiup::deploy {

// The log may be compressed. `-` is standard input.
diagnose::Explanation explain_file(const Context& context, const fs::path& file, const std::optional<Version>& release);
diagnose::Explanation explain_text(const Context& context, std::string_view log, const std::optional<Version>& release);

} // namespace ompiup::deploy
