#include "base/version.hpp"

#include "base/pattern.hpp"

#include <fmt/format.h>
#include <tuple>

namespace ompiup {

Version::Version(int major, int minor, int patch)
    : m_numbers{major, minor, patch}, m_numbers_given(3), m_text(fmt::format("{}.{}.{}", major, minor, patch)) {}

std::optional<Version> Version::parse(std::string_view text) {
  static const Pattern k_version(
      R"([vV]?((\d{1,9})(?:\.(\d{1,9}))?(?:\.(\d{1,9}))?((?:[A-Za-z+~_-]|\.\d)[\w.+~-]*)?))");
  static const Pattern k_stage(R"((a|b|rc)(\d{1,9})(?:\D.*)?)");
  const auto groups = k_version.parse(text);
  if (!groups) {
    return std::nullopt;
  }
  Version version;
  version.m_text = groups->front();
  for (std::size_t i = 0; i < version.m_numbers.size() && !(*groups)[i + 1].empty(); ++i) {
    version.m_numbers.at(i) = std::stoi((*groups)[i + 1]);
    ++version.m_numbers_given;
  }
  if (const auto stage = k_stage.parse(groups->back())) {
    const auto& letters = stage->front();
    if (letters == "rc") {
      version.m_stage = Stage::candidate;
    } else if (letters == "b") {
      version.m_stage = Stage::beta;
    } else {
      version.m_stage = Stage::alpha;
    }
    version.m_stage_number = std::stoi(stage->back());
  }
  return version;
}

std::string Version::series() const { return fmt::format("{}.{}", m_numbers[0], m_numbers[1]); }

std::strong_ordering Version::operator<=>(const Version& other) const {
  return std::tie(m_numbers, m_stage, m_stage_number) <=>
         std::tie(other.m_numbers, other.m_stage, other.m_stage_number);
}

std::optional<VersionRange> VersionRange::parse(std::string_view text) {
  static const Pattern k_space_after_operator(R"(([<>=!]) +)");
  static const Pattern k_bound(R"((<=|>=|==|!=|<|>|=|)v?(\d+(?:\.\d+){0,2})(?:\.[x*])?)");
  VersionRange range;
  range.m_text = text;
  for (const auto& alternative : split(k_space_after_operator.replace(std::string(text), "\\1"), "|")) {
    std::vector<Bound> bounds;
    for (const auto& word : split(alternative, " ,")) {
      const auto groups = k_bound.parse(word);
      if (!groups) {
        return std::nullopt;
      }
      const auto version = Version::parse(groups->back());
      if (!version) {
        return std::nullopt;
      }
      const auto& relation = groups->front();
      const bool differs = relation == "!=";
      bounds.push_back({.version = *version,
                        .below = differs || relation.starts_with('<'),
                        .equal = !differs && relation != "<" && relation != ">",
                        .above = differs || relation.starts_with('>')});
    }
    if (bounds.empty()) {
      return std::nullopt;
    }
    range.m_alternatives.push_back(bounds);
  }
  return range.m_alternatives.empty() ? std::nullopt : std::optional(range);
}

bool VersionRange::contains(const Version& version) const {
  const auto within = [&](const Bound& bound) {
    for (std::size_t i = 0; i < bound.version.numbers_given(); ++i) {
      if (version.numbers().at(i) != bound.version.numbers().at(i)) {
        return version.numbers().at(i) < bound.version.numbers().at(i) ? bound.below : bound.above;
      }
    }
    return bound.equal;
  };
  return m_alternatives.empty() ||
         std::ranges::any_of(m_alternatives, [&](const auto& bounds) { return std::ranges::all_of(bounds, within); });
}

} // namespace ompiup
