#include "base/version.hpp"
#include "harness/random.hpp"
#include "harness/sandbox.hpp"

namespace ompiup::test {
namespace {

Version version_of(const std::string& text) { return Version::parse(text).value_or(Version()); }

TEST_CASE("versions order by number, with prereleases first", "[base]") {
  const Strings ordered{"1.8.8", "1.10.0", "5.0.8a1", "5.0.8rc2", "5.0.8rc10", "5.0.8", "5.0.10"};
  for (std::size_t i = 1; i < ordered.size(); ++i) {
    CHECK(version_of(ordered[i - 1]) < version_of(ordered[i]));
  }
  CHECK(version_of("1.8") == version_of("v1.8.0"));
  CHECK(version_of("22.05.8").text() == "22.05.8");
  CHECK_FALSE(version_of("1.22.0amzn5.0").is_prerelease());
  for (const char* bad : {"", "x", "5..0", "99999999999.1", "5.0 "}) {
    CHECK_FALSE(Version::parse(bad));
  }
}

TEST_CASE("a bound of a range covers all that begins with it", "[base]") {
  const auto [range, inside, outside] =
      GENERATE(table<std::string, std::string, std::string>({{"<5", "4.1.8", "5.0.0rc1"},
                                                             {"<=4.1", "4.1.99", "4.2"},
                                                             {">4.1", "5.0.0", "4.1.8"},
                                                             {"4.1", "4.1.0", "4.10.0"},
                                                             {">= 4.0.6, <4.1 || 5.0.x", "5.0.3", "4.1.0"},
                                                             {"!=4.1.4", "4.1.5", "4.1.4"}}));
  CAPTURE(range);
  const auto parsed = VersionRange::parse(range).value_or(VersionRange());
  CHECK(parsed.contains(version_of(inside)));
  CHECK_FALSE(parsed.contains(version_of(outside)));
  CHECK_FALSE(VersionRange::parse(range + " soon"));
}

TEST_CASE("any two versions compare as their parts do, and read back as written", "[base][property]") {
  Random random;
  for (int round = 0; round < 2000; ++round) {
    const auto draw = [&] {
      const auto stage = random.below(4);
      const std::array parts{random.below(3), random.below(12), random.below(12), stage,
                             stage < 3 ? random.below(12) : 0};
      const auto suffix = stage < 3 ? Strings{"a", "b", "rc"}.at(stage) + std::to_string(parts[4]) : "";
      return std::pair(parts, fmt::format("{}.{}.{}{}", parts[0], parts[1], parts[2], suffix));
    };
    const auto [first_parts, first] = draw();
    const auto [second_parts, second] = draw();
    CAPTURE(first, second);
    REQUIRE(version_of(random.pick({"", "v", "V"}) + first).text() == first);
    REQUIRE(((version_of(first) <=> version_of(second)) == (first_parts <=> second_parts)));
  }
}

TEST_CASE("any bound parts the versions in three, and ranges combine as sets", "[base][property]") {
  Random random;
  for (int round = 0; round < 500; ++round) {
    const auto version = version_of(random.version(3) + random.pick({"", "rc1"}));
    const auto holds = [&](const std::string& range) { return VersionRange::parse(range).value().contains(version); };
    const auto bound = random.version(1 + random.below(3));
    const auto other = random.pick({"<", "<=", "", "!=", ">=", ">"}) + random.version(1 + random.below(3));
    CAPTURE(version.text(), bound, other);
    REQUIRE(int{holds("<" + bound)} + int{holds(bound)} + int{holds(">" + bound)} == 1);
    REQUIRE(holds(bound) == (version.text().substr(0, version.text().find('r')) + ".").starts_with(bound + "."));
    REQUIRE(holds(">=" + bound) == !holds("<" + bound));
    REQUIRE(holds("<=" + bound + " " + other) == (!holds(">" + bound) && holds(other)));
    REQUIRE(holds(bound + " || " + other) == (holds(bound) || holds(other)));
  }
}

} // namespace
} // namespace ompiup::test
