#include "verify/node_checks.hpp"

#include "os/files.hpp"
#include "verify/launch_checks.hpp"

namespace ompiup::verify {
namespace {

class NodeChecker {
public:
  NodeChecker(Session& session, const NodeRequest& request) : m_session(session), m_cluster(session, request) {}

  void run() {
    const auto& tree = m_session.tree();
    const auto library = os::real_path(tree.path / tree::library_directory(tree.path) / "libmpi.so");
    m_nodes = m_cluster.probe({library, m_cluster.program()});
    record("node-prefix", [&] { return visible(library); });
    if (!m_session.report().ok()) {
      return;
    }
    m_launches.push_back(m_cluster.run_mpirun());
    for (const auto& pmi : promised_pmi()) {
      m_launches.push_back(m_cluster.run_srun(pmi));
    }
    for (const auto& launch : m_launches) {
      for (const auto& check : launch_checks()) {
        record(
            fmt::format("{}-{}", launch.name, check.name), [&] { return check.run(m_cluster, m_nodes, launch); },
            std::string(check.name));
      }
    }
    if (m_cluster.is_slurm() && m_launches.size() == 1) {
      record("srun", [] { return skip("this build shares no PMI with Slurm, as far as its plan knew"); });
    }
    record("node-libraries", [&] { return same_libraries(); });
    record("node-memlock", [&] { return memlock(); });
    record("node-names", [&] { return names(); });
  }

private:
  void record(const std::string& id, const std::function<Verdict()>& check, const std::string& kind = "") {
    auto verdict = skip("skipped on request");
    if (!m_session.is_skipped(id) && !m_session.is_skipped(kind)) {
      verdict = check();
    }
    m_session.report().checks.push_back({.id = id, .status = verdict.status, .detail = verdict.detail});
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

  Verdict visible(const fs::path& library) {
    for (const auto& [host, facts] : m_nodes) {
      if (!facts.sums.contains(library)) {
        return fail(
            fmt::format("{} does not see `{}`; the root must be on storage that the nodes mount", host, library));
      }
      if (!facts.sums.contains(m_cluster.program())) {
        return fail(fmt::format("{} does not see `{}`; set `slurm.dir` to a directory that the nodes mount", host,
                                m_cluster.program()));
      }
    }
    return pass(fmt::format("{} can read the tree", counted(m_nodes.size(), "node")));
  }

  bool is_part_of_build(const fs::path& file) const {
    return is_within(file, os::real_path(m_session.tree().path)) ||
           std::ranges::any_of(m_session.recipes().features, [&](const recipe::FeatureRecipe& feature) {
             return feature.find && std::ranges::any_of(feature.find->libraries, [&](const auto& name) {
                      return file.filename().string().starts_with(fmt::format("lib{}.so", name));
                    });
           });
  }

  Verdict same_libraries() {
    static const Pattern k_stem(R"(^(.*?\.so))");
    const auto tree = os::real_path(m_session.tree().path);
    Paths files;
    for (const auto& launch : m_launches) {
      for (const auto& rank : launch.ranks) {
        std::ranges::for_each(rank.libraries, [&](const fs::path& file) { append_unique(files, file); });
      }
    }
    if (files.empty()) {
      return fail("no rank got far enough to show what it had loaded");
    }
    const auto nodes = m_cluster.probe(files);
    const auto here = m_cluster.probe_this_host(files);
    const auto sum_on = [](const NodeFacts& node, const fs::path& file) {
      return node.sums.contains(file) ? node.sums.at(file) : "";
    };
    std::map<std::string, std::pair<std::string, std::string>> first_seen; // host and sum, by the library's stem
    Strings others;
    for (const auto& launch : m_launches) {
      for (const auto& rank : launch.ranks) {
        if (!nodes.contains(rank.host)) {
          continue;
        }
        for (const auto& file : rank.libraries) {
          const auto stem = k_stem.capture(file.filename().string());
          const auto sum = sum_on(nodes.at(rank.host), file);
          const bool in_tree = is_within(file, tree);
          const bool differs_from_ours = in_tree && sum != sum_on(here, file);
          const bool from_other_install =
              !in_tree && (stem == "libmpi.so" || is_within(file, os::real_path(m_session.tree().prefix)));
          if (differs_from_ours || from_other_install) {
            return fail(fmt::format("{} loads a `{}` that is not this build's", rank.host, file));
          }
          const auto& [host, expected] = first_seen.try_emplace(stem, rank.host, sum).first->second;
          if (sum != expected && host != rank.host && is_part_of_build(file)) {
            return fail(fmt::format("{} loads a `{}` that differs from the one on {}", rank.host, file, host));
          }
          if (sum != expected && host != rank.host) {
            append_unique(others, stem);
          }
        }
      }
    }
    if (!others.empty()) {
      m_session.report().findings.push_back({.id = "nodes-differ",
                                             .cause = "the nodes have different copies of " + join(others, ", "),
                                             .fix = "boot them from one image"});
    }
    return pass(fmt::format("every node loads this build; {} compared", counted(files.size(), "file")));
  }

  Verdict memlock() {
    const auto limited = std::ranges::find_if(m_nodes, [](const auto& node) {
      constexpr std::int64_t k_enough_kilobytes = std::int64_t{1} << 20;
      return parse_integer(node.second.memlock).value_or(k_enough_kilobytes) < k_enough_kilobytes;
    });
    if (limited == m_nodes.end()) {
      return pass("locked memory is ample on every node");
    }
    const auto limit = fmt::format("locked memory is limited to {} kB on {}", limited->second.memlock, limited->first);
    const std::string fix = "set `LimitMEMLOCK=infinity` for slurmd, and `PropagateResourceLimitsExcept=MEMLOCK`";
    if (planned_fabric(m_session) == nullptr) {
      return pass(limit + ", which TCP does not mind");
    }
    if (!went_over_tcp(m_launches.front())) {
      return fail(fmt::format("{}, so larger jobs will fail; {}", limit, fix));
    }
    m_session.report().findings.push_back({.id = "memlock", .cause = limit + ", and RDMA needs more", .fix = fix});
    return skip(limit + ", but no RDMA is in use");
  }

  Verdict names() {
    const auto renamed = renamed_nodes(m_nodes);
    if (renamed.empty()) {
      return m_cluster.is_slurm() ? pass("Slurm's node names are the host names") : skip("Slurm is not in use");
    }
    auto& findings = m_session.report().findings;
    if (std::ranges::find(findings, "slurm-node-name", &Finding::id) == findings.end()) {
      findings.push_back(node_name_finding(m_nodes, Severity::notice, "which this build does not mind, but others do"));
    }
    return skip(renamed.front() + "; see slurm-node-name");
  }

  Session& m_session;
  NodeSession m_cluster;
  Nodes m_nodes;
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
  Strings ids{"nodes", "srun", "node-prefix", "node-libraries", "node-memlock", "node-names"};
  for (const auto& check : launch_checks()) {
    for (const char* launcher : {"", "mpirun-", "srun-pmix-", "srun-pmi2-"}) {
      ids.push_back(fmt::format("{}{}", launcher, check.name));
    }
  }
  return ids;
}

} // namespace ompiup::verify
