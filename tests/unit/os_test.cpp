#include "base/error.hpp"
#include "os/archive.hpp"
#include "os/host.hpp"
#include "os/process_table.hpp"
#include "support/sandbox.hpp"

namespace ompiup::test {
namespace {

TEST_CASE("unpacking keeps file times, modes and inner links", "[os]") {
  const Sandbox box;
  box.shell("mkdir -p in/top/d && cd in/top && touch -d @1000000 f && chmod 4755 f && ln -s ../f d/l && ln f h && "
            "touch é && tar -cJf ../../a.txz -C .. top")
      .succeeds();
  os::unpack_archive(box / "a.txz", box / "out");
  CHECK(fs::last_write_time(box / "out/top/d/l") == 1000000);
  CHECK(fs::status(box / "out/top/f").permissions() == fs::perms(0755));
  CHECK(fs::equivalent(box / "out/top/f", box / "out/top/h"));
  CHECK(os::is_file(box / "out/top/é"));
}

TEST_CASE("an archive entry that leaves the tree is refused", "[os]") {
  const std::string recipe = GENERATE(
      "tar -cPf ../a.tar --transform 's|^|../outside/|' f", "tar -cPf ../a.tar --transform \"s|^|$PWD/../outside/|\" f",
      "ln -s ../outside l && tar -cf ../a.tar l && tar -rf ../a.tar --transform 's|^|l/|' f",
      "ln -s . here && ln -s here/../outside l && tar -cf ../a.tar l here",
      "ln f h && tar -cPf ../a.tar --transform 's|^f|../in/f|RSh' f h", "mkfifo p && tar -cf ../a.tar p");
  CAPTURE(recipe);
  const Sandbox box;
  box.shell("mkdir in outside && cd in && touch f && " + recipe).succeeds();
  CHECK_THROWS_WITH(os::unpack_archive(box / "a.tar", box / "out"), Contains("refusing to unpack"));
  CHECK(os::list_directory(box / "outside").empty());
}

TEST_CASE("a time-out stops a command's whole tree", "[os]") {
  const auto outcome = os::capture({.arguments = {"sh", "-c", "trap '' TERM; setsid sleep 600 & echo $!; wait"},
                                    .environment = os::Environment::current(),
                                    .timeout = std::chrono::seconds(1)});
  CHECK(outcome.end == os::Outcome::End::timed_out);
  const auto child = os::find_process(std::stoi(outcome.out));
  CHECK((!child || child->zombie));
}

TEST_CASE("a command's end is told apart from a failure to start it", "[os]") {
  const auto run = [](const Strings& arguments) {
    return os::capture({.arguments = arguments, .environment = os::Environment::current()}, 3);
  };
  CHECK(run({"sh", "-c", "exit 127"}).describe() == "exited with status 127");
  CHECK(run({"/no/such/program"}).end == os::Outcome::End::not_started);
  CHECK(run({"sh", "-c", "kill -9 $$"}).end == os::Outcome::End::signalled);
  CHECK(run({"echo", "more than the limit"}).out == "mor");
}

TEST_CASE("the tightest enclosing cgroup limits processors and memory", "[os]") {
  const Sandbox box;
  put(box / "proc/meminfo", "MemAvailable:   8000000 kB\n");
  SECTION("version 2") {
    put(box / "proc/self/cgroup", "0::/job/step\n");
    put(box / "sys/fs/cgroup/job/cpu.max", "50000 100000\n");
    put(box / "sys/fs/cgroup/job/memory.max", "1000000\n");
    put(box / "sys/fs/cgroup/job/step/cpu.max", "max 100000\n");
    put(box / "sys/fs/cgroup/job/step/memory.max", "max\n");
  }
  SECTION("version 1") {
    put(box / "proc/self/cgroup", "4:cpu,cpuacct:/job\n3:memory:/job\n");
    put(box / "sys/fs/cgroup/cpu,cpuacct/job/cpu.cfs_quota_us", "100000\n");
    put(box / "sys/fs/cgroup/cpu,cpuacct/job/cpu.cfs_period_us", "100000\n");
    put(box / "sys/fs/cgroup/memory/job/memory.limit_in_bytes", "1000000\n");
  }
  const auto resources = os::available_resources(box.path());
  CHECK(resources.processors == 1);
  CHECK(resources.memory == 1000000U);
}

} // namespace
} // namespace ompiup::test
