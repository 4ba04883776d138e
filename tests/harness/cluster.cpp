#include "harness/cluster.hpp"

#include "base/pattern.hpp"

namespace ompiup::test {

Cluster::Cluster(Sandbox& box)
    : m_box(box), m_daemons({.arguments = {(source_directory() / "tests/tools/slurm-cluster").string(), "sh", "-c",
                                           "echo \"up at $SLURM_CONF\"; exec sleep infinity"},
                             .environment = box.environment(),
                             .directory = box.path()}) {
  const auto configuration = [&] { return Pattern("up at (.*)\n").capture(m_daemons.output()); };
  const bool is_up = eventually([&] { return !configuration().empty(); });
  INFO(m_daemons.output());
  REQUIRE(is_up);
  m_state = fs::path(configuration()).parent_path();
  box.environment().set("SLURM_CONF", configuration());
  box.environment().set("TOY_POST", (box / "tmp").string()); // where the toy's ranks leave their messages
  box.wrap(enter("login"));
}

Strings Cluster::enter(const std::string& host) const {
  return {"nsenter",
          "--target=" + trim(os::read_file(m_state / (host + ".pid"))),
          "--net",
          "--uts",
          "--ipc",
          "--mount",
          "--wd=" + m_box.path().string()};
}

Result Cluster::shell(const std::string& host, const std::string& script) const {
  auto interpreter = enter(host);
  append(interpreter, {"bash", "-ec"});
  return m_box.shell("cd \"$PWD\"\n" + script, interpreter);
}

Strings Cluster::job_states() const { return words(shell("login", "squeue -h -t all -S i -o %T").succeeds().out); }

std::map<std::string, std::string> statuses(const Json& report) {
  std::map<std::string, std::string> by_id;
  for (const auto& check : report.at("checks")) {
    by_id[check.at("id")] = check.at("status");
  }
  return by_id;
}

} // namespace ompiup::test
