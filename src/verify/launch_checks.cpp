#include "verify/launch_checks.hpp"

namespace ompiup::verify {
namespace {

std::size_t rank_count(const NodeSession& session) {
  return static_cast<std::size_t>(session.node_count()) * k_ranks_per_node;
}

std::string launcher_of(const Launch& launch) { return replace_all(launch.name, "srun-", "srun --mpi="); }

// Returns a failure unless every rank answered `test` with `expected`.
std::optional<Verdict> wrong_answer(NodeSession& session, const Launch& launch, const std::string& test,
                                    const std::string& expected) {
  for (const auto& rank : launch.ranks) {
    if (rank.answers.contains(test) && rank.answers.at(test) != expected) {
      return fail(fmt::format("a rank on {} reports {}", rank.host, rank.answers.at(test)));
    }
  }
  if (const auto answered = launch.answers(test).size(); answered != rank_count(session)) {
    return fail(fmt::format("{} of {} ranks got that far; {} {}", answered, rank_count(session), launcher_of(launch),
                            session.local().explain(launch.outcome)));
  }
  return std::nullopt;
}

Verdict one_world(NodeSession& session, const Nodes& /*nodes*/, const Launch& launch) {
  if (auto failure = wrong_answer(session, launch, "world-size", fmt::format("a world of {}", rank_count(session)))) {
    if (contains(launch.answers("world-size"), "a world of 1")) {
      failure->detail += "; the launcher and this build share no PMI, so each rank is a job of its own";
    }
    return *failure;
  }
  if (!launch.outcome.ok() && launch.answers("done").size() == rank_count(session)) {
    return fail(fmt::format("the job did not end cleanly: {} {}", launcher_of(launch),
                            session.local().explain(launch.outcome)));
  }
  return pass(fmt::format("{} ranks form one world", rank_count(session)));
}

Verdict spread_over_hosts(NodeSession& session, const Nodes& /*nodes*/, const Launch& launch) {
  std::set<std::string> hosts;
  std::ranges::transform(launch.ranks, std::inserter(hosts, hosts.end()), &Rank::host);
  const auto found = fmt::format("the ranks ran on {}", counted(hosts.size(), "host"));
  if (std::ssize(hosts) != session.node_count()) {
    return fail(fmt::format("{}, not {}: {}", found, session.node_count(), fmt::join(hosts, ", ")));
  }
  return pass(found);
}

Verdict shared_memory(NodeSession& session, const Nodes& nodes, const Launch& launch) {
  if (contains(launch.answers("shared-memory"), "unknown")) {
    return skip("this release cannot tell who shares memory");
  }
  const auto failure =
      wrong_answer(session, launch, "shared-memory", fmt::format("{} sharing its memory", k_ranks_per_node));
  if (!failure) {
    return pass("the ranks of each host share memory");
  }
  if (launch.name != "mpirun" && !renamed_nodes(nodes).empty() &&
      contains(launch.answers("shared-memory"), "1 sharing its memory") &&
      !contains(launch.answers("world-size"), "a world of 1")) {
    session.local().report().findings.push_back(node_name_finding(
        nodes, Severity::warning, fmt::format("so ranks started by {} use no shared memory", launcher_of(launch))));
    return skip("lost to Slurm's node names, which no build can mend; see slurm-node-name");
  }
  return *failure;
}

Verdict ring(NodeSession& session, const Nodes& /*nodes*/, const Launch& launch) {
  return wrong_answer(session, launch, "ring", "ok").value_or(pass("a token goes round all ranks"));
}

Verdict reduce_scatter(NodeSession& session, const Nodes& /*nodes*/, const Launch& launch) {
  return wrong_answer(session, launch, "reduce-scatter", "ok").value_or(pass("4 MB are summed and scattered rightly"));
}

// The first of the fabric's features that the build has.
const recipe::FeatureRecipe* planned_driver(const Session& session, const recipe::FabricRecipe& fabric) {
  for (const auto& name : fabric.via) {
    if (const auto* feature = find_named(session.plan()->build.features, name); feature != nullptr && feature->on) {
      return &session.recipes().feature(name);
    }
  }
  return nullptr;
}

Verdict transport(NodeSession& node_session, const Nodes& /*nodes*/, const Launch& launch) {
  auto& session = node_session.local();
  Strings pmls;
  std::ranges::copy_if(launch.selected, std::back_inserter(pmls),
                       [&](const auto& name) { return session.recipes().components.lists("pml/" + name); });
  if (pmls.empty()) {
    return fail("no rank said which PML it chose");
  }
  if (pmls.size() > 1) {
    return fail("the ranks chose different PMLs: " + join(pmls, ", "));
  }
  const auto* pinned = session.plan() == nullptr ? nullptr : find_named(session.plan()->mca, "pml");
  if (pinned != nullptr && !pinned->value.starts_with('^') && !contains(split(pinned->value, ", "), pmls.front())) {
    return fail(fmt::format("the PML is {}, though `pml = {}` was planned", pmls.front(), pinned->value));
  }
  const auto chosen = fmt::format("{}", fmt::join(launch.selected, " with "));
  const auto* fabric = planned_fabric(session);
  const auto* driver = fabric == nullptr ? nullptr : planned_driver(session, *fabric);
  const bool tcp = went_over_tcp(launch);
  if (fabric != nullptr && (tcp || (driver != nullptr && pinned == nullptr && driver->pml != pmls.front()))) {
    session.report().findings.push_back(
        {.id = tcp ? "tcp-fallback" : "fabric-fallback",
         .cause = fmt::format("{}{} was planned, but jobs across nodes use {}{}", fabric->title,
                              driver == nullptr ? "" : " through " + driver->title, chosen, tcp ? " over TCP" : ""),
         .fix = "`ompiup detect --partition NAME` shows whether the nodes have the fabric's ports and libraries"});
  }
  const bool measured = node_session.node_count() > 1 && !launch.answers("tcp").empty();
  if (!measured) {
    return pass("PML " + chosen);
  }
  return pass(fmt::format("PML {}, {}", chosen, tcp ? "over TCP" : "not over TCP"));
}

Verdict speed(NodeSession& session, const Nodes& /*nodes*/, const Launch& launch) {
  const auto figures = words(join(launch.answers("speed"), " "));
  if (figures.size() != 2) {
    return fail(fmt::format("the messages did not get through; {} {}", launcher_of(launch),
                            session.local().explain(launch.outcome)));
  }
  session.local().report().speeds.push_back({.launcher = launch.name,
                                             .latency_us = std::strtod(figures[0].c_str(), nullptr),
                                             .bandwidth_mb_s = std::strtod(figures[1].c_str(), nullptr)});
  return pass(fmt::format("{} us and {} MB/s {}", figures[0], figures[1],
                          session.node_count() > 1 ? "between two nodes" : "within the node"));
}

constexpr auto k_launch_checks = std::to_array<LaunchCheck>({
    {"world-size", one_world},
    {"hosts", spread_over_hosts},
    {"shared-memory", shared_memory},
    {"ring", ring},
    {"reduce-scatter", reduce_scatter},
    {"transport", transport},
    {"speed", speed},
});

} // namespace

std::span<const LaunchCheck> launch_checks() { return k_launch_checks; }

const recipe::FabricRecipe* planned_fabric(const Session& session) {
  if (session.plan() == nullptr) {
    return nullptr;
  }
  for (const auto& name : session.plan()->fabrics) {
    if (const auto* fabric = find_named(session.recipes().fabrics, name); fabric != nullptr && !fabric->via.empty()) {
      return fabric;
    }
  }
  return nullptr;
}

Strings renamed_nodes(const Nodes& nodes) {
  const auto short_name = [](const std::string& name) { return name.substr(0, name.find('.')); };
  Strings renamed;
  for (const auto& [host, facts] : nodes) {
    if (!facts.slurm_name.empty() && short_name(facts.slurm_name) != short_name(host)) {
      renamed.push_back(fmt::format("node {} is the host {}", facts.slurm_name, host));
    }
  }
  return renamed;
}

Finding node_name_finding(const Nodes& nodes, Severity severity, const std::string& consequence) {
  auto evidence = renamed_nodes(nodes);
  evidence.resize(std::min<std::size_t>(evidence.size(), 3));
  return {.id = "slurm-node-name",
          .severity = severity,
          .cause = "Slurm's node names differ from the host names, " + consequence,
          .fix = "make each NodeName equal to `hostname -s`, or set PMIX_HOSTNAME to the NodeName in each slurmd's "
                 "environment; until then, mpirun is not affected",
          .evidence = evidence};
}

bool went_over_tcp(const Launch& launch) { return contains(launch.answers("tcp"), "yes"); }

} // namespace ompiup::verify
