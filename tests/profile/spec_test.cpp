#include "base/error.hpp"
#include "harness/random.hpp"
#include "harness/sandbox.hpp"
#include "profile/build_flags.hpp"
#include "profile/spec.hpp"

namespace ompiup::test {
namespace {

TEST_CASE("any spec is of its kind, and its text means the same again", "[spec][property]") {
  using Kind = profile::Spec::Kind;
  Random random;
  for (int round = 0; round < 500; ++round) {
    const auto lead = random.pick({"", "v", "V", "openmpi-", "openmpi/", "openmpi@"});
    const auto branch = random.pick({"main", "v5.0.x", "v4.1.x"});
    const auto release = random.version(3) + random.pick({"", "rc2", "a1"});
    const auto series = random.version(2);
    const auto snapshot = fmt::format("nightly:{}-2026010{}0241-1a2b3c4", branch, random.below(10));
    const auto ref = "git:" + random.pick({"pr/", "v", "topic/fix-"}) + random.version(1);
    for (const auto& [typed, kind, text] : std::vector<std::tuple<std::string, Kind, std::string>>{
             {lead + release, Kind::release, release},
             {lead + series + random.pick({"", ".x"}), Kind::series, series},
             {random.pick({"nightly:", "Nightly:"}) + branch, Kind::nightly_branch, "nightly:" + branch},
             {snapshot, Kind::nightly_snapshot, snapshot},
             {ref, Kind::git, ref}}) {
      CAPTURE(typed);
      const auto spec = profile::Spec::parse(typed);
      REQUIRE((spec.kind == kind && spec.text == text));
      const auto again = profile::Spec::parse(spec.text);
      REQUIRE((again.kind == kind && again.text == text && again.location == spec.location));
    }
  }
}

TEST_CASE("no awkward text passes for a ref, a branch or a name", "[spec][property]") {
  Random random;
  for (int round = 0; round < 2000; ++round) {
    const auto text = random.awkward_text({"\n"});
    CAPTURE(text);
    if (text.find_first_of(" \n'\"`$\\[]{}*;&|<>()!#~") != std::string::npos || text.starts_with('-') ||
        text.starts_with('.')) {
      REQUIRE_THROWS_AS(profile::Spec::parse("git:" + text), Error);
      REQUIRE_THROWS_AS(profile::Spec::parse("nightly:" + text), Error);
      REQUIRE_THROWS_AS(profile::validate_name(text), Error);
    }
  }
}

TEST_CASE("a nightly's series names the branch that upstream has for it", "[spec]") {
  for (const auto& [typed, branch] : std::map<std::string, std::string>{{"2.1", "v2.x"},
                                                                        {"v2.1.x", "v2.x"},
                                                                        {"v2.x", "v2.x"},
                                                                        {"2.0", "v2.0.x"},
                                                                        {"1.10", "v1.10"},
                                                                        {"v1.6", "v1.6"},
                                                                        {"5.0", "v5.0.x"},
                                                                        {"6.1", "v6.1.x"}}) {
    const auto spec = profile::Spec::parse("nightly:" + typed);
    CHECK(spec.branch == branch);
    CHECK(spec.text == "nightly:" + branch);
  }
}

} // namespace
} // namespace ompiup::test
