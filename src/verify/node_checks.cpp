#include "verify/node_checks.hpp"

#include "os/files.hpp"
#include "tree/manifest.hpp"
#include "verify/launch_checks.hpp"
#include "verify/node_libraries.hpp"
#include "verify/odd_nodes.hpp"

namespace ompiup::verify {
namespace {

// First each node is asked about itself. Those that would spoil a job are named and left out, and the jobs then run
// on the rest, so that one run finds every odd node.
class NodeChecker {
public:
  NodeChecker(Session& session, const NodeRequest& request)
      : m_session(session), m_request(request), m_cluster(session, request), m_library(main_library(session)) {}

  void run() {
    ask_nodes();
    const auto asked = m_nodes.size();
    record("node-answers", [&] { return answers(); });
    std::erase_if(m_nodes, [](const Node& node) { return !node.silence.empty(); });
    if (m_nodes.empty()) {
      return;
    }
    m_fabric = expected_fabric(m_session, m_nodes, m_request.fabrics);
    record("node-prefix", [&] { return prefix(); });
    record("node-ports", [&] { return ports(); });
    record("node-memlock", [&] { return memlock(); });
    m_lacking = nodes_lacking_libraries(seeing_nodes(), m_here, m_session.recipes().environment.optional_libraries);
    if (!m_session.is_skipped("node-libraries")) {
      leave_out_unless_all(m_lacking);
    }
    const auto answering = m_nodes;
    std::erase_if(m_nodes, [&](const Node& node) { return m_left_out.contains(node.label()); });
    if (m_nodes.size() >= std::min<std::size_t>(asked, 2)) {
      run_jobs();
    } else {
      record("mpirun", [] { return skip("too few sound nodes are left for a job"); });
    }
    record("node-libraries", [&] { return libraries(answering); });
    record("node-names", [&] { return names(answering); });
  }

private:
  void record(const std::string& id, const std::function<Verdict()>& check, const std::string& kind = "") {
    auto verdict = skip("skipped on request");
    if (!m_session.is_skipped(id) && !m_session.is_skipped(kind)) {
      verdict = check();
    }
    auto& report = m_session.report();
    report.checks.push_back({.id = id, .status = verdict.status, .detail = verdict.detail});
    for (const auto& [node, fault] : verdict.odd_nodes) {
      report.odd_nodes.push_back({.node = node, .check = id, .fault = fault});
    }
  }

  // The files by which one generation of an install differs from another.
  Paths settings_files() const {
    const auto& tree = m_session.tree();
    if (m_session.plan() == nullptr) {
      return {};
    }
    return {tree.path / tree::k_metadata / "record.json",
            tree.path / "etc" / m_session.recipes().parameters.files_of(tree.version).front()};
  }

  void ask_nodes() {
    const auto misses_only_the_program = [&](const Node& node) {
      return node.sums.contains(m_library) && !node.sums.contains(m_cluster.program());
    };
    for (bool is_settled = false; !is_settled;) {
      Questions questions{.sums = settings_files(), .linked = plugins_with_outside_libraries(m_library.parent_path())};
      append(questions.sums, {m_library, m_cluster.program()});
      questions.linked.push_back(m_cluster.program());
      m_here = m_cluster.probe_this_host(questions);
      m_nodes = m_cluster.probe(questions);
      is_settled = std::ranges::none_of(m_nodes, misses_only_the_program) || !m_cluster.move_program();
    }
    // A host file may have two names for one host.
    std::set<std::string> hosts;
    std::erase_if(m_nodes, [&](const Node& node) {
      return !m_cluster.is_slurm() && node.silence.empty() && !hosts.insert(node.host).second;
    });
  }

  Nodes seeing_nodes() const {
    auto nodes = m_nodes;
    std::erase_if(nodes, [&](const Node& node) { return !node.sums.contains(m_library); });
    return nodes;
  }

  void leave_out(const Complaints& complaints) {
    for (const auto& node : keys_of(complaints.by_node())) {
      m_left_out.insert(node);
    }
  }

  // A fault that all nodes share makes none of them odd, and a job shows what comes of it.
  void leave_out_unless_all(const Complaints& complaints) {
    if (complaints.by_node().size() < m_nodes.size()) {
      leave_out(complaints);
    }
  }

  Verdict answers() {
    const auto silent = silent_nodes(m_nodes);
    return silent.empty() ? pass(counted(m_nodes.size(), "node") + " answered") : fail(silent);
  }

  Verdict prefix() {
    auto odd = nodes_with_another_view(m_nodes, m_here, {m_library}, settings_files());
    for (const auto& node : m_nodes) {
      if (!node.sums.contains(m_cluster.program())) {
        odd.add(node.label(), fmt::format("it does not see `{}`; set `slurm.dir` to a directory that the nodes mount",
                                          m_cluster.program()));
      }
    }
    leave_out(odd);
    return odd.empty() ? pass(fmt::format("{} can read the tree", counted(m_nodes.size(), "node"))) : fail(odd);
  }

  Verdict ports() {
    if (m_fabric.recipe == nullptr) {
      return skip("no fabric is expected but TCP");
    }
    const auto odd = nodes_off_the_fabric(m_nodes, *m_fabric.recipe);
    if (odd.empty()) {
      return pass(fmt::format("{} is up on every node", m_fabric.recipe->title));
    }
    leave_out_unless_all(odd);
    const bool is_all = odd.by_node().size() == m_nodes.size();
    return fail(odd, is_all ? m_fabric.claim() + ", and `fabric: tcp` in the profile accepts TCP" : "");
  }

  Verdict memlock() {
    // mpirun starts the ranks of its own host itself, so they get this shell's limit and not that of ssh.
    for (auto& node : m_nodes) {
      if (!m_cluster.is_slurm() && node.host == m_here.host) {
        node.memlock = m_here.memlock;
      }
    }
    const auto odd = nodes_short_of_locked_memory(m_nodes);
    if (odd.empty()) {
      return pass("locked memory is ample on every node");
    }
    if (m_fabric.recipe == nullptr) {
      return pass(odd.text() + ", which TCP does not mind");
    }
    const std::string fix = m_cluster.is_slurm()
                                ? "set `LimitMEMLOCK=infinity` for slurmd, and `PropagateResourceLimitsExcept=MEMLOCK`"
                                : "set `memlock unlimited` in /etc/security/limits.conf";
    m_session.report().findings.push_back({.id = "memlock", .cause = odd.text() + ", and RDMA needs more", .fix = fix});
    if (!m_fabric.is_planned && odd.by_node().size() == m_nodes.size()) {
      return skip(odd.text() + "; see memlock");
    }
    leave_out_unless_all(odd);
    return fail(odd, "larger jobs will fail");
  }

  Strings promised_pmi() {
    if (!m_cluster.is_slurm() || m_session.is_skipped("srun")) {
      return {};
    }
    if (m_session.plan() != nullptr) {
      return m_session.plan()->srun_types;
    }
    if (m_cluster.slurm_offers("pmix")) {
      return {"pmix"};
    }
    return {};
  }

  void run_jobs() {
    m_cluster.keep_only(m_nodes);
    m_launches.push_back(m_cluster.run_mpirun());
    for (const auto& pmi : promised_pmi()) {
      m_launches.push_back(m_cluster.run_srun(pmi));
    }
    for (const auto& launch : m_launches) {
      const LaunchedJob job{.session = m_session, .nodes = m_nodes, .launch = launch, .fabric = m_fabric};
      for (const auto& check : launch_checks()) {
        record(
            fmt::format("{}-{}", launch.name, check.name), [&] { return check.run(job); }, std::string(check.name));
      }
    }
    if (m_cluster.is_slurm() && m_launches.size() == 1) {
      record("srun", [] { return skip("this build shares no PMI with Slurm, as far as its plan knew"); });
    }
  }

  Verdict libraries(const Nodes& answering) {
    auto odd = m_lacking;
    for (const auto& node : answering) {
      if (node.sums.contains(m_library) && node.sum_of(m_library) != m_here.sum_of(m_library)) {
        odd.add(node.label(), fmt::format("it sees a `{}` that is not this build's", m_library));
      }
    }
    const bool has_loaded = std::ranges::any_of(m_launches, [](const Launch& launch) {
      return std::ranges::any_of(launch.ranks, [](const Rank& rank) { return !rank.libraries.empty(); });
    });
    if (has_loaded) {
      const auto differing = nodes_with_other_libraries(m_cluster, m_launches);
      for (const auto& [node, fault] : differing.by_node()) {
        odd.add(node, fault);
      }
    }
    if (!odd.empty()) {
      return fail(odd);
    }
    if (m_launches.empty()) {
      return skip("no job ran, to show what the nodes load");
    }
    return has_loaded ? pass("every node has the libraries, and loads this build")
                      : fail("no rank got far enough to show what it had loaded");
  }

  Verdict names(const Nodes& answering) {
    const auto renamed = renamed_nodes(answering);
    if (renamed.empty()) {
      return m_cluster.is_slurm() ? pass("Slurm's node names are the host names") : skip("Slurm is not in use");
    }
    auto& findings = m_session.report().findings;
    if (std::ranges::find(findings, "slurm-node-name", &Finding::id) == findings.end()) {
      findings.push_back(
          node_name_finding(answering, Severity::notice, "which this build does not mind, but others do"));
    }
    return skip(renamed.front() + "; see slurm-node-name");
  }

  Session& m_session;
  const NodeRequest& m_request;
  NodeSession m_cluster;
  fs::path m_library;
  Node m_here;
  Nodes m_nodes;
  std::set<std::string> m_left_out; // by label
  Complaints m_lacking;
  ExpectedFabric m_fabric;
  std::vector<Launch> m_launches;
};

} // namespace

void check_nodes(Session& session, const NodeRequest& request) {
  auto& checks = session.report().checks;
  using Status = tree::CheckResult::Status;
  if (session.is_skipped("nodes") || !session.report().ok()) {
    checks.push_back(
        {"nodes", Status::skip, session.is_skipped("nodes") ? "skipped on request" : "it fails on this host"});
    return;
  }
  try {
    NodeChecker(session, request).run();
  } catch (const Error& error) {
    // When these checks gate a new build, a lack of nodes counts as a failed check. Throwing would lose the build.
    if (error.diagnostic().code != ExitCode::check_failed && !request.is_gate) {
      throw;
    }
    checks.push_back(
        {"nodes", Status::fail, trim(fmt::format("{} {}", error.what(), join(error.diagnostic().details, " ")))});
  }
}

Strings node_check_ids() {
  Strings ids{"nodes",          "srun",       "node-answers", "node-prefix",
              "node-libraries", "node-ports", "node-memlock", "node-names"};
  for (const auto& check : launch_checks()) {
    for (const char* launcher : {"", "mpirun-", "srun-pmix-", "srun-pmi2-"}) {
      ids.push_back(fmt::format("{}{}", launcher, check.name));
    }
  }
  return ids;
}

} // namespace ompiup::verify
