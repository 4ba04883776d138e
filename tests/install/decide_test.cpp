#include "harness/catch.hpp"
#include "install/decide.hpp"

namespace ompiup::test {
namespace {

using install::Examined;

plan::Plan plan_of(const std::string& build, const std::string& settings) {
  return {.name = "x", .build = {.key = build}, .settings_key = settings};
}

Examined whole_generation(int number, const plan::Plan& plan, const std::string& binaries) {
  return {{.record = {.generation = number, .status = store::Record::Status::checked, .plan = plan}},
          true,
          true,
          {},
          binaries};
}

// Generation 2 is live, and 1 is an earlier build of the same plan.
struct Deciding {
  plan::Plan installed_plan = plan_of("a", "1");
  install::Installed disk{.state = {.history = {1}},
                          .live = whole_generation(2, installed_plan, "newer"),
                          .shelved = {whole_generation(1, installed_plan, "older")}};
  install::Wishes wishes;

  template <typename Action> Action action_for(const plan::Plan& plan) const {
    const auto decision = install::decide(plan, disk, wishes);
    CAPTURE(decision.action.index(), decision.reasons);
    REQUIRE(std::holds_alternative<Action>(decision.action));
    return std::get<Action>(decision.action);
  }

  void add_failed(int number, const plan::Plan& plan) {
    auto failed = whole_generation(number, plan, "faulty");
    failed.record.status = store::Record::Status::failed;
    failed.record.checks = {{.id = "ring", .status = tree::CheckResult::Status::fail}};
    disk.shelved.insert(disk.shelved.begin(), failed);
  }
};

TEST_CASE_METHOD(Deciding, "the live plan is kept, unless a new build is asked for", "[decide]") {
  disk.obstacles_to_change = {{.id = "holds-mount"}};
  CHECK(action_for<install::Keep>(installed_plan).generation == 2);
  wishes.force = true;
  CHECK(action_for<install::Refuse>(installed_plan).causes.at(0).id == "holds-mount");
  disk.obstacles_to_change.clear();
  disk.cached = {.file = "entry"};
  disk.live->record.cache_entry = "entry";
  CHECK_FALSE(action_for<install::Compile>(installed_plan).reuses_objects);
  wishes = {.rebuild = true};
  CHECK(action_for<install::Restore>(installed_plan).entry == "entry");
}

TEST_CASE_METHOD(Deciding, "new settings get the live binaries, and no others of the same plan", "[decide]") {
  CHECK(action_for<install::ApplySettings>(plan_of("a", "2")).generation == 2);
  disk.shelved[0].record.plan = plan_of("a", "2");
  CHECK(action_for<install::ApplySettings>(plan_of("a", "2")).generation == 2);
  disk.live->has_its_binaries = false;
  action_for<install::Compile>(plan_of("a", "2"));
  disk.shelved[0].binaries = "newer";
  CHECK(action_for<install::PublishShelved>(plan_of("a", "2")).generation == 1);
  disk.has_own_settings = true;
  CHECK(action_for<install::ApplySettings>(plan_of("a", "2")).generation == 1);
}

TEST_CASE_METHOD(Deciding, "an earlier build comes back with the binaries that were live last", "[decide]") {
  disk.shelved.insert(disk.shelved.begin(), *disk.live);
  disk.live = whole_generation(3, plan_of("b", "1"), "other");
  disk.state.history = {1, 2};
  CHECK(action_for<install::PublishShelved>(installed_plan).generation == 2);
  disk.state = {.history = {1}, .rejected_binaries = {"newer"}};
  CHECK(action_for<install::PublishShelved>(installed_plan).generation == 1);
  disk.state.rejected = {"a"};
  CHECK(action_for<install::Keep>(plan_of("a", "2")).was_rolled_back);
}

TEST_CASE_METHOD(Deciding, "a tree that failed a check serves only a run that overrules that check", "[decide]") {
  add_failed(3, plan_of("b", "1"));
  disk.cached = {.file = "entry"};
  action_for<install::Compile>(plan_of("b", "1"));
  wishes.skipped_checks = {"linkage"};
  action_for<install::Compile>(plan_of("b", "1"));
  wishes.skipped_checks = {"ring"};
  CHECK(action_for<install::ApplySettings>(plan_of("b", "1")).generation == 3);
}

TEST_CASE_METHOD(Deciding, "the cache serves only the build that is wanted", "[decide]") {
  wishes.rebuild = true;
  const os::FileTime start;
  disk.cached = {.file = "host-one", .key = "host", .stored = start + std::chrono::seconds(2)};
  disk.live->built = start + std::chrono::seconds(1);
  action_for<install::Restore>(installed_plan);
  SECTION("it is older") { disk.live->built = start + std::chrono::seconds(3); }
  SECTION("it is another of this host") { disk.live->record.cache_entry = "host-two"; }
  SECTION("it may be a later one that is not live") { disk.shelved[0].built = start + std::chrono::seconds(2); }
  action_for<install::Compile>(installed_plan);
}

TEST_CASE_METHOD(Deciding, "a missing tool stops only an install that would compile", "[decide]") {
  disk.obstacles_to_compile = {{.id = "missing-tool", .message = "there is no make"}};
  action_for<install::ApplySettings>(plan_of("a", "2"));
  CHECK(install::decide(plan_of("b", "1"), disk, wishes).reasons == Strings{"there is no make"});
}

} // namespace
} // namespace ompiup::test
