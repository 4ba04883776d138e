#include "harness/sandbox.hpp"
#include "os/hash.hpp"

namespace ompiup::test {
namespace {

constexpr const char* k_test = "echo >>runs; case $(cat $MPI_HOME/share/NOTE) in bad) exit 3;; hang) sleep 60;; esac";

TEST_CASE("bisect finds the first bad release, past one that will not build, and goes on after a stop", "[bisect]") {
  const Sandbox box;
  std::string sums;
  for (int i = 0; i < 8; ++i) {
    const auto version = fmt::format("4.1.{}", i);
    const std::string note = i < 5 ? "good" : (i == 5 ? "hang" : "bad");
    if (i == 3) {
      put(box.toy_tree(version, note) / "configure", "exit 1");
    }
    os::copy_entry(box.toy(version, note), box / fmt::format("mirror/openmpi-{}.tar.bz2", version));
    sums += fmt::format("  {}: {}\n", version, os::hash_file(box.toy(version, note)));
  }
  put(box / "etc/recipes/releases.yaml", "oldest: '1.4'\nbranches: {main: 6.1.0a1}\nreleases:\n" + sums);
  box.profile(
      "sources: {mirrors: mirror}\ncompiler: {fc: none}\nmodules: {dir: modules}\nbuild: {env: {TOY_FAULT: sum}}\n");
  const auto search = [&](const std::string& good, const std::string& bad, const std::string& command) {
    return box.ompiup({"--json", "bisect", "--good", good, "--bad", bad, "--timeout", "1", "--run", command});
  };
  const auto stopping =
      fmt::format("{}; test -e go || ! grep -q 'RELEASE_VERSION 4' $MPI_HOME/include/mpi.h || exit 130", k_test);
  search("4.1.0", "4.1.7", stopping).fails(1, "ends the search");
  put(box / "go", "");
  put(box / "runs", "");
  const auto found = search("4.1.0", "4.1.7", stopping).fails(0, "going on, with 3 verdicts known").json();
  CHECK(found["first_bad"] == "4.1.5");
  CHECK(found["last_good"] == "4.1.4");
  CHECK(column(found["steps"], "verdict") == Strings{"good", "bad", "skip", "good", "bad"});
  CHECK(os::read_file(box / "runs").size() == 2);
  CHECK_FALSE((os::is_present(box.root()) || os::is_present(box / "modules")));

  search("4.1.6", "4.1.7", k_test).fails(1, "the good end, 4.1.6, is bad");
  search("4.1.7", "4.1.0", k_test).fails(2, "does not come before");
}

TEST_CASE("bisect searches commits and snapshots", "[bisect]") {
  const Sandbox box;
  const auto repository = box.toy_tree("5.0.7", "good");
  box.shell(fmt::format("cd {}; git init -q -b work; git config user.name t; git config user.email t@test\n"
                        "for i in 0 1 2 3; do [ $i = 2 ] && printf bad >NOTE; echo $i >count; git add -A; git commit "
                        "-qm $i; git tag t$i; done",
                        repository))
      .succeeds();
  box.profile(fmt::format("sources: {{git: {}, mirrors: mirror}}\ncompiler: {{fc: none}}\n", repository));
  CHECK(box.json({"bisect", "--good", "git:t0", "--bad", "git:work", "--run", k_test})["first_bad"] ==
        "git:" + trim(box.shell(fmt::format("git -C {} rev-parse t2", repository)).out));

  for (int day = 1; day <= 3; ++day) {
    const auto name = fmt::format("v5.0.x-2026010{}0000-abcdef{}", day, day);
    os::copy_entry(box.toy("5.0.7", day == 1 ? "good" : "bad", name),
                   box / fmt::format("mirror/openmpi-{}.tar.bz2", name));
  }
  box.build_by_hand("5.0.7", box / "old", "CFLAGS='-O1 -pipe'");
  const auto like_old = fmt::format("grep -q -e '-O1 -pipe' $MPI_HOME/share/configure-line || exit 125; {}", k_test);
  CHECK(box.json({"bisect", "--good", "nightly:v5.0.x-202601010000-abcdef1", "--bad", "nightly:v5.0.x", "--like", "old",
                  "--run", like_old})["first_bad"] == "nightly:v5.0.x-202601020000-abcdef2");
}

} // namespace
} // namespace ompiup::test
