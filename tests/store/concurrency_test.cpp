#include "harness/crowd.hpp"
#include "os/process_table.hpp"

namespace ompiup::test {
namespace {

// An install that sits in `make` until it is stopped.
struct StuckInstall {
  Sandbox box;
  std::optional<Background> running;

  void start() {
    box.profile("checks: {skip: all}");
    box.install({}, "good");
    auto command = box.command({"install", box.toy("4.1.4", "stuck")});
    command.environment.set({{"TOY_FAULT", "slow"}, {"TOY_PIDS", (box / "pids").string()}});
    running.emplace(command);
    REQUIRE(eventually([&] { return sleepers().size() == 2; }));
  }

  std::vector<pid_t> sleepers() const {
    std::vector<pid_t> pids;
    for (const auto& word : words(os::try_read(box / "pids").value_or(""))) {
      if (const auto process = os::find_process(std::stoi(word));
          process && !process->zombie && process->name == "sleep") {
        pids.push_back(process->pid);
      }
    }
    return pids;
  }

  int stop(int signal) { return running && kill(running->pid(), signal) == 0 ? running->wait() : -1; }
};

TEST_CASE_METHOD(StuckInstall, "SIGINT and SIGTERM stop the whole tree, and leave nothing behind", "[safety]") {
  const int signal = GENERATE(SIGINT, SIGTERM);
  start();
  const auto sent = std::chrono::steady_clock::now();
  CHECK(stop(signal) == 128 + signal);
  fmt::print("stopped in {:.2f}s\n", std::chrono::duration<double>(std::chrono::steady_clock::now() - sent).count());
  CHECK(sleepers().empty());
  CHECK(os::list_directory(box / "tmp").empty());
  CHECK(os::expand_glob(box.root(), ".store/4.1.4/.staging*").empty());
  CHECK(os::read_file(box.root() / "4.1.4/share/NOTE") == "good");
}

TEST_CASE_METHOD(StuckInstall, "a name has one writer at a time, whose lock dies with it", "[safety]") {
  box.wrap(GENERATE(Strings{}, limited_fs("no-locks")));
  start();
  box.wrap(GENERATE(Strings{}, limited_fs("no-locks")));
  const auto holder = fmt::format("process {}", running ? running->pid() : 0);
  box.try_install({"--no-wait"}, "next").fails(6, holder);
  box.ompiup({"remove", "4.1.4", "--no-wait"}).fails(6, holder);
  box.ompiup({"gc"}).fails(0, "left alone");
  box.ompiup({"run", "4.1.4", "--", "ompi_info"}).succeeds();
  box.install({"--name", "beside", "--no-wait"});

  Background waiting(box.command({"install", box.toy("4.1.4", "next")}));
  CHECK(eventually([&] { return has_text(waiting.output(), holder); }));
  CHECK(stop(SIGKILL) == 128 + SIGKILL);
  CHECK(waiting.wait() == 0);
  CHECK(os::read_file(box.root() / "4.1.4/share/NOTE") == "next");
  CHECK(os::list_directory(box / "tmp").empty());
  for (const pid_t pid : sleepers()) {
    kill(pid, SIGKILL);
  }
}

TEST_CASE("sixteen commands at once never disturb a job", "[crash]") {
  Sandbox box;
  box.wrap(GENERATE(Strings{}, limited_fs("no-locks")));
  box.install();
  run_crowd(box, "4.1.4", {"install", box.toy("4.1.4")}, 3);
}

TEST_CASE("a swap to another build warns of the processes that use the tree, which then stays", "[safety]") {
  Sandbox box;
  box.profile("keep: 0\nchecks: {skip: all}");
  box.install();
  auto command = box.command({"run", "4.1.4", "--", "sleep", "600"});
  command.arguments.insert(command.arguments.end() - 2, {"env", "LD_PRELOAD=libmpi.so.40"});
  const Background user(command);
  REQUIRE(eventually([&] { return !os::processes_using(box.root() / "4.1.4").empty(); }));
  box.try_install({}, "another build")
      .fails(0, fmt::format("process {} (sleep)", user.pid()))
      .fails(0, "4.1.4@1 is in use");
  CHECK(os::is_dir(box.root() / ".store/4.1.4/1"));
}

} // namespace
} // namespace ompiup::test
