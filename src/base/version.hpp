#pragma once

#include <array>
#include <compare>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ompiup {

// A version of Open MPI, a library or a compiler: up to three numbers, then any suffix ("5.0.8rc1", "1.22.0amzn5.0").
class Version {
public:
  using Numbers = std::array<int, 3>;

  Version() = default;
  Version(int major, int minor, int patch);
  static std::optional<Version> parse(std::string_view text);

  const std::string& text() const { return m_text; } // as written: "22.05.8", "1.8"
  std::string series() const;
  const Numbers& numbers() const { return m_numbers; }
  std::size_t numbers_given() const { return m_numbers_given; }
  bool is_prerelease() const { return m_stage != Stage::final; }

  std::strong_ordering operator<=>(const Version& other) const;
  bool operator==(const Version& other) const { return (*this <=> other) == std::strong_ordering::equal; }

private:
  enum class Stage { alpha, beta, candidate, final };

  Numbers m_numbers{};
  std::size_t m_numbers_given = 0;
  Stage m_stage = Stage::final;
  int m_stage_number = 0;
  std::string m_text;
};

// A set of versions, such as ">=4.0.6 <4.1 || 5.0". A bound covers every version that begins with it, so "<=4.1"
// holds 4.1.8. A prerelease counts as its release, because both have the same options. The default range holds every
// version.
class VersionRange {
public:
  static std::optional<VersionRange> parse(std::string_view text);

  bool contains(const Version& version) const;
  const std::string& text() const { return m_text; }

private:
  struct Bound {
    Version version;
    bool below = false;
    bool equal = false;
    bool above = false;
  };

  std::vector<std::vector<Bound>> m_alternatives;
  std::string m_text;
};

} // namespace ompiup
