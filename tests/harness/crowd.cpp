#include "harness/crowd.hpp"

#include <list>

namespace ompiup::test {
namespace {

std::vector<Strings> mixed_commands(const Sandbox& box, const std::string& name, const Strings& install, int round) {
  std::vector<Strings> commands{{"list"},          {"show", name}, {"env", name}, {"run", name, "--", "ompi_info"},
                                {"verify", name},  {"gc"},         {"gc"},        {"default", name},
                                {"rollback", name}};
  for (int i = 0; i < 4; ++i) {
    // A new setting makes a new generation from the same binaries.
    commands.push_back(install);
    append(commands.back(), {"--replace", "--mca", fmt::format("btl_tcp_if_exclude=lo,none{}{}", round, i)});
  }
  for (int i = 0; i < 2; ++i) {
    commands.push_back({"install", box.toy("4.1.4"), "--profile", "ethernet", "--skip-check", "all", "--name",
                        fmt::format("side-{}-{}", round, i)});
  }
  commands.push_back(round == 0 ? Strings{"list"} : Strings{"remove", fmt::format("side-{}-0", round - 1)});
  return commands;
}

} // namespace

void run_crowd(const Sandbox& box, const std::string& name, const Strings& install, int rounds,
               const std::string& mpirun_options) {
  box.ompiup({"run", name, "--", "mpicc", (source_directory() / "tests/programs/ring.c").string(), "-o", "ring"})
      .succeeds();
  box.ompiup(mixed_commands(box, name, install, -1).at(9)).succeeds(); // so that there is something to roll back to
  fs::remove(box / "stop");
  Background jobs(box.command(
      {"run", name, "--", "sh", "-c",
       fmt::format("while [ ! -e stop ]; do mpirun {} -np 2 ./ring || echo failed; done", mpirun_options)}));
  for (int round = 0; round < rounds; ++round) {
    std::list<Background> running;
    for (const auto& arguments : mixed_commands(box, name, install, round)) {
      running.emplace_back(box.command(arguments));
    }
    REQUIRE(running.size() == 16);
    for (auto& command : running) {
      const int code = command.wait();
      INFO(command.output());
      CHECK(code == 0);
    }
  }
  put(box / "stop", "");
  CHECK(jobs.wait() == 0);
  const auto said = lines(jobs.output());
  CHECK(std::set(said.begin(), said.end()) == std::set<std::string>{"ring of 2"});
  CHECK(box.json({"verify", name})["ok"] == true);
  fmt::print("{} commands, and {} jobs\n", rounds * 16, said.size());
}

} // namespace ompiup::test
