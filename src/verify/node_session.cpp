#include "verify/node_session.hpp"

#include "base/quote.hpp"
#include "os/files.hpp"

namespace ompiup::verify {
namespace {

Strings hosts_in(const fs::path& file) {
  if (!os::is_file(file)) {
    throw Error(ExitCode::usage, "bad-hostfile", fmt::format("there is no host file `{}`", file), "check the path");
  }
  Strings hosts;
  for (const auto& line : lines(replace_all(os::read_file(file), "\xef\xbb\xbf", ""))) {
    const auto fields = words(line.substr(0, line.find('#')));
    if (!fields.empty() && !Pattern(R"(\w[\w.@-]*)").matches(fields.front())) {
      throw Error(ExitCode::usage, "bad-hostfile",
                  fmt::format("`{}` in `{}` is not a host's name", fields.front(), file),
                  "write one host on each line, as mpirun takes them");
    }
    if (!fields.empty()) {
      append_unique(hosts, fields.front());
    }
  }
  return hosts;
}

std::vector<Rank> ranks_in(const std::string& output) {
  static const Pattern k_answer(R"(@@ (\S+) (\d+) (\S+) (.*))");
  std::map<std::pair<std::string, std::string>, Rank> ranks; // by process, since a wrong PMI makes each one rank 0
  for (const auto& line : lines(output)) {
    if (const auto answer = k_answer.groups(line)) {
      auto& rank = ranks[{answer->at(0), answer->at(1)}];
      rank.host = answer->at(0);
      if (answer->at(2) == "library") {
        append_unique(rank.libraries, answer->at(3));
      } else {
        rank.answers[answer->at(2)] = answer->at(3);
      }
    }
  }
  std::vector<Rank> listed;
  std::ranges::transform(ranks, std::back_inserter(listed), [](const auto& entry) { return entry.second; });
  return listed;
}

void add_facts(Nodes& nodes, const std::string& output) {
  static const Pattern k_fact(R"(@@ (\S+) (node|memlock|file) (.*?)(?: (\d+ \d+))?$)");
  for (const auto& line : lines(output)) {
    if (const auto fact = k_fact.groups(line)) {
      auto& node = nodes[fact->at(0)];
      if (fact->at(1) == "file") {
        node.sums[fact->at(2)] = fact->at(3);
      } else if (fact->at(1) == "node") {
        node.slurm_name = fact->at(2);
      } else {
        node.memlock = fact->at(2);
      }
    }
  }
}

} // namespace

Strings Launch::answers(const std::string& test) const {
  Strings given;
  for (const auto& rank : ranks) {
    if (rank.answers.contains(test)) {
      given.push_back(rank.answers.at(test));
    }
  }
  return given;
}

NodeSession::NodeSession(Session& session, const NodeRequest& request)
    : m_session(session), m_hosts(request.hostfile.empty() ? Strings{} : hosts_in(request.hostfile)),
      m_count(request.count > 0 ? request.count : static_cast<int>(m_hosts.size())),
      m_shared(request.shared_directory, "check-"), m_program(m_shared.path() / "check") {
  if (!request.hostfile.empty() && (m_hosts.empty() || std::ssize(m_hosts) < m_count)) {
    throw Error(ExitCode::usage, "bad-hostfile",
                fmt::format("`{}` names only {}", request.hostfile, counted(m_hosts.size(), "host")),
                "add hosts, or lower --nodes");
  }
  if (const auto& outcome = session.compile(basic_program()); !outcome.ok()) {
    throw Error(ExitCode::check_failed, "check-failed", "the test program does not compile", "");
  }
  os::copy_entry(session.scratch() / basic_program().name, m_program);
  if (request.hostfile.empty()) {
    m_allocation.emplace(request.slurm, request.caller, m_count, k_ranks_per_node, *request.progress);
  } else {
    m_hosts.resize(static_cast<std::size_t>(m_count));
    os::write_file(m_shared.path() / "hosts", join(m_hosts, " slots=2\n") + " slots=2\n");
  }
}

os::Outcome NodeSession::run(const Strings& arguments, os::Environment::Variables extra) {
  if (m_allocation) {
    extra.insert(m_allocation->variables().begin(), m_allocation->variables().end());
  }
  // The local scratch directory is not on the nodes, and ~/.openmpi says nothing about the install.
  extra.insert({{"TMPDIR", "/tmp"}, {"HOME", m_shared.path().string()}});
  const auto command = m_session.command(arguments, extra, "/");
  auto outcome = os::capture(command, std::size_t{256} << 20);
  m_session.log(command, outcome);
  return outcome;
}

Strings NodeSession::srun(int tasks_per_node, const std::string& pmi) const {
  return {"srun",
          "--mpi=" + pmi,
          "--overcommit",
          "--kill-on-bad-exit",
          fmt::format("--nodes={}", m_count),
          fmt::format("--ntasks={}", m_count * tasks_per_node),
          fmt::format("--ntasks-per-node={}", tasks_per_node)};
}

bool NodeSession::slurm_offers(const std::string& pmi) { return has_text(run({"srun", "--mpi=list"}).text(), pmi); }

Strings NodeSession::probe_command(const Paths& files) const {
  Strings command{"sh", "-c", m_session.assets().get("templates/node-probe.sh").text, "sh"};
  std::ranges::transform(files, std::back_inserter(command), [](const fs::path& file) { return file.string(); });
  return command;
}

NodeFacts NodeSession::probe_this_host(const Paths& files) {
  Nodes nodes;
  add_facts(nodes, m_session.run(probe_command(files)).out);
  return nodes.empty() ? NodeFacts{} : nodes.begin()->second;
}

Nodes NodeSession::probe(const Paths& files) {
  const auto command = probe_command(files);
  std::vector<Strings> commands;
  for (const auto& host : m_hosts) {
    commands.push_back({"ssh", "-o", "BatchMode=yes", host, shell_command(command)});
  }
  if (m_allocation) {
    append(commands.emplace_back(srun(1, "none")), command);
  }
  Nodes nodes;
  for (const auto& each : commands) {
    const auto outcome = run(each);
    if (!outcome.ok()) {
      throw Error(ExitCode::check_failed, "check-failed",
                  fmt::format("{} {}", m_allocation ? "srun" : "ssh to " + each.at(3), m_session.explain(outcome)), "");
    }
    add_facts(nodes, outcome.out);
  }
  return nodes;
}

// mpirun drops the variables that make a relocated tree use its own files, so its daemons get them from a script.
Strings NodeSession::launch_agent() const {
  const auto& tree = m_session.tree();
  for (const auto& rule : m_session.recipes().environment.launch_agents) {
    if (tree.is_relocated() && rule.releases.contains(tree.version) && os::is_program(tree.program(rule.daemon))) {
      auto variables = tree::relocation_variables(tree, m_session.recipes().environment);
      variables["LD_LIBRARY_PATH"] = m_session.environment().get("LD_LIBRARY_PATH");
      std::string script = "#!/bin/sh\n";
      for (const auto& [name, value] : variables) {
        script += fmt::format("export {}={}\n", name, quote_sh(value));
      }
      const auto agent = m_shared.path() / "agent";
      os::write_file(agent, fmt::format("{}exec {} \"$@\"\n", script, quote_sh(tree.program(rule.daemon).string())));
      fs::permissions(agent, fs::add_perms | fs::owner_exe);
      auto arguments = rule.arguments;
      arguments.push_back(agent.string());
      return arguments;
    }
  }
  return {};
}

Launch NodeSession::launch(const std::string& name, Strings arguments) {
  const auto& recipe = m_session.recipes().environment;
  append(arguments, {m_program.string(), "-", "shared-memory"});
  for (const char* test : {"ring", "reduce-scatter", "speed"}) {
    if (!m_session.is_skipped(test) && !m_session.is_skipped(name + "-" + test)) {
      arguments.emplace_back(test);
    }
  }
  Launch result{.name = name, .outcome = run(arguments, recipe.selection_variables)};
  result.ranks = ranks_in(result.outcome.out);
  for (const auto& component : recipe.selection.capture_all(result.outcome.text())) {
    result.selected.insert(component);
  }
  // The answers and the selection messages are removed, so that a failure shows only the output that explains it.
  result.outcome.out = Pattern(R"(^@@ .*\n)").replace(result.outcome.out, "");
  result.outcome.err = recipe.selection_noise.replace(result.outcome.err, "");
  return result;
}

Launch NodeSession::run_mpirun() {
  auto arguments = m_session.mpirun();
  append(arguments, launch_agent());
  if (!m_hosts.empty()) {
    append(arguments, {"--hostfile", (m_shared.path() / "hosts").string()});
  }
  for (const auto& rule : m_session.recipes().environment.spread) {
    if (rule.releases.contains(m_session.tree().version)) {
      append(arguments, rule.arguments);
    }
  }
  append(arguments, {"-np", std::to_string(m_count * k_ranks_per_node)});
  return launch("mpirun", arguments);
}

Launch NodeSession::run_srun(const std::string& pmi) { return launch("srun-" + pmi, srun(k_ranks_per_node, pmi)); }

} // namespace ompiup::verify
