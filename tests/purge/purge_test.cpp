#include "base/json.hpp"
#include "harness/fake_install.hpp"
#include "harness/tracer.hpp"
#include "os/lock.hpp"

namespace ompiup::test {
namespace {

// 4.1 over 5.0, which needs every kind of step: links repointed, and files, links and a directory moved.
struct DowngradedTree {
  os::TemporaryDirectory scratch{fs::temp_directory_path(), "ompiup-purge-"};
  fs::path prefix = os::real_path(scratch.path()) / "prefix";
  fs::path quarantine = prefix / ".ompiup-quarantine";
  FakeInstall four{prefix, "4.1.4"};
  os::Environment environment = os::Environment::current();

  DowngradedTree() {
    FakeInstall{prefix, "5.0.7"}.like_5();
    four.like_4();
    fake_package_manager("exit 1");
    environment.prepend_path("PATH", scratch.path());
    environment.set("XDG_CONFIG_HOME", scratch.path().string());
  }

  void fake_package_manager(const std::string& script) const {
    os::write_file(scratch.path() / "dpkg-query", "#!/bin/sh\n" + script + "\n");
    fs::permissions(scratch.path() / "dpkg-query", fs::owner_all);
  }

  os::Outcome purge(const Strings& flags = {}, Strings command = {}) const {
    append(command, {program().string(), "purge", prefix.string()});
    append(command, flags);
    return os::capture({.arguments = command, .environment = environment, .timeout = std::chrono::seconds(60)});
  }

  Json purge_json(Strings flags = {}) const {
    flags.emplace_back("--json");
    return Json::parse(purge(flags).out);
  }

  std::string refusal(const Strings& flags = {}) const {
    const auto before = snapshot(prefix);
    auto id = purge_json(flags).at("error").at("id").get<std::string>();
    // The lock names whoever held it last.
    const auto without_lock = [](auto state) {
      state.erase(".ompiup-quarantine/lock");
      return state;
    };
    CHECK(without_lock(snapshot(prefix)) == without_lock(before));
    return id;
  }

  std::map<std::string, std::string> state_outside_quarantine() const {
    auto state = snapshot(prefix);
    std::erase_if(state, [](const auto& entry) { return entry.first.starts_with(".ompiup-quarantine"); });
    return state;
  }
};

} // namespace

TEST_CASE_METHOD(DowngradedTree, "purge moves what is stale, and undo restores it exactly", "[purge]") {
  const auto before = snapshot(prefix, Times::compared);
  const auto planned = purge_json({"--dry-run"});
  CHECK(snapshot(prefix, Times::compared) == before);

  const auto done = purge_json();
  CHECK(done.at("format") == 1);
  CHECK(done.at("version") == "4.1.4");
  CHECK(done.at("stale") == planned.at("stale"));
  CHECK(done.at("suspect") == Json::array());
  REQUIRE(done.at("stale").size() == 15);
  for (const auto& entry : done.at("stale")) {
    CHECK_FALSE(os::is_present(prefix / entry.at("path").get<std::string>()));
    CHECK_FALSE(entry.at("why").get<std::string>().empty());
  }
  CHECK(os::link_target(prefix / "lib/libmpi.so.40") == "libmpi.so.40.30.4");

  const auto purged = snapshot(prefix, Times::compared);
  CHECK(purge_json().at("stale") == Json::array());
  CHECK(purge_json({"--undo", "--dry-run"}).at("restored").size() == 16);
  CHECK(snapshot(prefix, Times::compared) == purged);

  CHECK(purge({"--undo"}).ok());
  CHECK(snapshot(prefix, Times::compared) == before);
  CHECK(purge({"--undo"}).ok());
  CHECK(snapshot(prefix, Times::compared) == before);
}

TEST_CASE_METHOD(DowngradedTree, "purge says why for each file, and how to go back", "[purge]") {
  four.plugin("mca_btl_acme");
  const auto outcome = purge();
  CHECK(outcome.ok());
  CHECK_THAT(outcome.out, Contains("lib/libmpi.so.40.40.7: it is from Open MPI 5.0.7, not 4.1.4"));
  CHECK_THAT(outcome.out, Contains("lib/openmpi/mca_btl_acme.so: a third party's"));
  CHECK_THAT(outcome.text(), Contains("--undo"));
}

TEST_CASE_METHOD(DowngradedTree, "purges are undone one by one, the last first", "[purge]") {
  const auto before = snapshot(prefix);
  REQUIRE(purge().ok());
  four.plugin("mca_pmix_pmix120");
  REQUIRE(purge().ok());

  CHECK(purge_json({"--undo"}).at("restored") == Json::array({"lib/openmpi/mca_pmix_pmix120.so"}));
  fs::remove(prefix / "lib/openmpi/mca_pmix_pmix120.so");
  CHECK(purge({"--undo"}).ok());
  CHECK(snapshot(prefix) == before);
}

TEST_CASE_METHOD(DowngradedTree, "undo changes nothing when it cannot restore all", "[purge]") {
  REQUIRE(purge().ok());
  std::string expected = "cannot-undo";
  SECTION("a file has appeared") { four.write("lib/libpmix.la", "the site's own"); }
  SECTION("a link has changed") { os::replace_link(prefix / "lib/libmpi.so.40", "libmpi.so.40.30.6"); }
  SECTION("a directory now leads out of the prefix") {
    fs::rename(prefix / "lib/pmix", scratch.path() / "outside");
    fs::create_symlink(scratch.path() / "outside", prefix / "lib/pmix");
  }
  SECTION("the journal is damaged") {
    os::write_file(quarantine / "1/journal.json", "{\"format\": 1, ");
    expected = "damaged-record";
  }
  SECTION("the journal is newer") {
    os::write_file(quarantine / "1/journal.json", "{\"format\": 2}");
    expected = "newer-format";
  }
  CHECK(refusal({"--undo"}) == expected);
}

TEST_CASE_METHOD(DowngradedTree, "purge refuses what it should not touch", "[purge]") {
  SECTION("a system package's file") {
    fake_package_manager(R"(echo "libopenmpi3:amd64: $2"; exit 1)");
    CHECK(refusal() == "system-package");
  }
  SECTION("files that the package manager cannot answer for") {
    fake_package_manager("exit 2");
    CHECK(refusal() == "package-query-failed");
  }
  SECTION("a quarantine that is a link") {
    fs::create_symlink(scratch.path(), quarantine);
    CHECK(refusal() == "bad-quarantine");
  }
  SECTION("a name that the journal cannot hold") {
    four.write("lib/hwloc/\xff", "");
    CHECK(refusal() == "bad-file-name");
  }
  SECTION("a prefix that does not exist") {
    prefix /= "absent";
    CHECK(purge().code == 2);
  }
  SECTION("flags that contradict each other") { CHECK(purge({"--undo", "--against", prefix.string()}).code == 2); }
}

TEST_CASE_METHOD(DowngradedTree, "purges of one tree take turns", "[purge]") {
  const auto before = snapshot(prefix);
  fs::create_directory(quarantine);
  {
    const auto lock = os::Lock::try_acquire(quarantine / "lock");
    CHECK(purge({"--no-wait"}).code == 6);
  }
  const auto script =
      R"(for i in 1 2 3 4; do "$@" >/dev/null || echo failed & "$@" --undo >/dev/null || echo failed & done; wait)";
  const auto crowd = purge({}, {"sh", "-c", script, "sh"});
  INFO(crowd.err);
  CHECK(crowd.out.empty());
  CHECK(purge({"--undo"}).ok());
  CHECK(snapshot(prefix) == before);
}

TEST_CASE_METHOD(DowngradedTree, "a purge or undo that is killed at any step loses nothing", "[purge][crash]") {
  const bool undoing = GENERATE(false, true);
  const auto original = snapshot(prefix);
  os::Command command{.arguments = {program().string(), "purge", prefix.string()},
                      .environment = environment,
                      .directory = scratch.path()};
  auto count = trace_disk_steps(command, prefix).steps.size();
  const auto purged = state_outside_quarantine();
  command.arguments.emplace_back("--undo");
  const auto undo_count = trace_disk_steps(command, prefix).steps.size();
  if (undoing) {
    count = undo_count;
  } else {
    command.arguments.pop_back();
  }

  for (std::size_t point = 0; point < count; ++point) {
    for (const bool then_purge : {false, true}) {
      CAPTURE(undoing, point, then_purge);
      REQUIRE((!undoing || purge().ok()));
      REQUIRE(trace_disk_steps(command, prefix, [&](std::size_t step) { return step != point; }).code == 128 + SIGKILL);
      for (const char* link : {"libmpi.so", "libmpi.so.40", "libopen-pal.so", "libopen-pal.so.40"}) {
        REQUIRE(os::is_file(prefix / "lib" / link));
      }
      if (then_purge) {
        REQUIRE(purge().ok());
        REQUIRE(state_outside_quarantine() == purged);
      }
      REQUIRE(purge({"--undo"}).ok());
      REQUIRE(snapshot(prefix) == original);
    }
  }
  CHECK(count > 30);
  fmt::print("{}: {} kill points\n", undoing ? "purge --undo" : "purge", count);
}

} // namespace ompiup::test
