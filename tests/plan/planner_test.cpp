#include "harness/fake_site.hpp"
#include "harness/random.hpp"
#include "plan/differences.hpp"
#include "plan/losses.hpp"
#include "plan/plan_json.hpp"
#include "plan/planner.hpp"

namespace ompiup::test {
namespace {

void check_known_to_release(const plan::Plan& plan) {
  const auto& recipes = shipped_recipes();
  const auto names = recipes.options.all_names();
  Strings seen;
  for (const auto& argument : plan.build.configure) {
    CAPTURE(argument.arg);
    const auto option = recipe::ConfigureOption::parse(argument.arg);
    REQUIRE_FALSE(argument.why.empty());
    // Only these would look elsewhere without it.
    REQUIRE((!argument.arg.ends_with("=/usr") ||
             contains(Strings{"--with-cuda=/usr", "--with-rocm=/usr", "--with-ze=/usr", "--with-lustre=/usr"},
                      argument.arg)));
    if (option && option->is_switch()) {
      REQUIRE((contains(names, option->name) && recipes.options.known_to(option->name, plan.version) &&
               !contains(seen, option->name)));
      seen.push_back(option->name);
    }
  }
  for (const auto& parameter : plan.mca) {
    CAPTURE(parameter.name, parameter.value);
    REQUIRE(contains(recipes.parameters.files_of(plan.version), parameter.file));
    if (recipes.components.lists_framework(parameter.name)) {
      REQUIRE(parameter.value.starts_with('^')); // nothing is ever pinned
      for (const auto& name : split(parameter.value, "^,")) {
        REQUIRE(contains(recipes.components.names_in(parameter.name, plan.version), name));
      }
    }
  }
}

TEST_CASE("valgrind is for debug builds that ask for it, and leaves a profile's own option alone", "[plan]") {
  FakeSite site;
  site.file("/usr/include/valgrind/memcheck.h").file("/opt/vg/include/valgrind/memcheck.h");
  site.plan("5.0.7", {"--debug"}).never_mentions({"valgrind", "memchecker"});
  site.plan("5.0.7", {"--debug", "--with", "valgrind"}).can_build().has({"--enable-memchecker", "--with-valgrind"});
  site.plan("4.1.4", {"--debug", "--with", "valgrind=/opt/vg"}).can_build().has({"--with-valgrind=/opt/vg"});
  site.plan("5.0.7", {"--with", "valgrind"}).finds("configure-missing-library", "error", "for debug builds");
  site.profile("configure: --with-valgrind=/opt/vg").plan("5.0.7").can_build().has({"--with-valgrind=/opt/vg"});
  FakeSite().plan("5.0.7", {"--debug", "--with", "valgrind"}).finds("configure-missing-library", "error", "Valgrind");
}

TEST_CASE("on no sample site is any release given what it does not know", "[plan]") {
  const auto name = GENERATE(from_range(FakeSite::sample_names()));
  const auto& recipes = shipped_recipes();
  const auto site = FakeSite().like(name).probe();
  std::vector<Version> versions{{6, 0, 0}, {6, 1, 0}};
  for (const auto& entry : recipes.releases.checksums) {
    versions.push_back(entry.first);
  }
  for (const auto& version : versions) {
    CAPTURE(name, version.text());
    check_known_to_release(
        plan::make_plan({.version = version, .prefix = "/opt/x"}, {.recipes = recipes, .profile = {}, .site = site}));
  }
}

TEST_CASE("each input that shapes the binaries changes the cache key, and no setting does", "[plan]") {
  auto site = FakeSite().like("inbox").probe();
  profile::Profile profile;
  plan::Target target{.version = {4, 1, 4}, .prefix = "/opt/x"};
  const auto make = [&] {
    return plan::make_plan(target, {.recipes = shipped_recipes(), .profile = profile, .site = site});
  };
  const std::vector<std::function<void()>> changes{
      [&] { target.source.identity = "other"; },
      [&] { target.prefix = "/opt/y"; },
      [&] { target.patches.push_back({.sha256 = "1"}); },
      [&] { profile.debug = true; },
      [&] { profile.compiler.cflags = "-O1"; },
      [&] { profile.build.environment["A"] = "1"; },
      [&] {
        site.cc = site::Compiler{.path = "/usr/bin/gcc", .family = "gcc", .version = {12, 9, 0}};
      },
      [&] { site.features["ucx"].copies.at(0).version = Version(1, 13, 2); }};
  for (const auto& change : changes) {
    const auto before = make().build.key;
    change();
    CHECK(make().build.key != before);
  }
  const auto before = make();
  profile.mca["btl"] = {.value = "self"};
  profile.build.jobs = 7;
  CHECK(make().build.key == before.build.key);
  CHECK(make().settings_key != before.settings_key);
}

TEST_CASE("any profile on any site gives a plan that holds to what was asked, or says why not", "[plan][property]") {
  using Mode = profile::FeatureRequest::Mode;
  const auto& recipes = shipped_recipes();
  const auto name = GENERATE(from_range(FakeSite::sample_names()));
  const auto site = FakeSite().like(name).probe();
  const std::vector releases(recipes.releases.checksums.begin(), recipes.releases.checksums.end());
  Random random;
  for (int round = 0; round < 60; ++round) {
    profile::Profile profile{.debug = random.below(2) == 0};
    std::string asked;
    for (auto count = random.below(5); count > 0; --count) {
      const auto feature = random.pick(names_of(recipes.features));
      const bool on = random.below(2) == 0;
      profile.features[feature] = {.mode = on ? Mode::on : Mode::off, .origin = "the test"};
      asked += fmt::format(" {}={}", feature, on);
    }
    profile.fabrics = random.below(2) == 0 ? Strings{} : Strings{random.pick(names_of(recipes.fabrics))};
    const plan::Target target{.version = releases.at(random.below(releases.size())).first, .prefix = "/opt/x"};
    CAPTURE(name, target.version.text(), asked, profile.fabrics);
    const auto make = [&] { return plan::make_plan(target, {.recipes = recipes, .profile = profile, .site = site}); };
    const auto plan = make();
    check_known_to_release(plan);
    for (const auto& [feature, request] : profile.features) {
      const auto* planned = find_named(plan.build.features, feature);
      const bool is_on = planned != nullptr && planned->on;
      REQUIRE((request.mode == Mode::on ? is_on || has_error(plan.findings) : !is_on));
    }
    for (const auto& feature : plan.build.features) {
      for (const auto& needed : feature.on ? recipes.feature(feature.name).needs : Strings{}) {
        const auto* planned = find_named(plan.build.features, needed);
        REQUIRE((planned != nullptr && planned->on));
      }
    }
    REQUIRE(contains(plan.build.configure_arguments(), "--enable-debug") == profile.debug);
    REQUIRE(make().key() == plan.key());
    REQUIRE_FALSE(plan::downgrade(plan, plan));
    REQUIRE(Json(Json(plan).get<plan::Plan>()) == Json(plan));
    profile.mca["own_parameter"] = {.value = random.awkward_text()};
    REQUIRE(make().build.key == plan.build.key);
    REQUIRE(plan::differences(plan, make()).size() == 1);
  }
}

} // namespace
} // namespace ompiup::test
