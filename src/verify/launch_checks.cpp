#include "verify/launch_checks.hpp"

#include "verify/odd_nodes.hpp"

namespace ompiup::verify {
namespace {

std::size_t rank_count(const LaunchedJob& job) { return job.nodes.size() * k_ranks_per_node; }

std::string launcher_of(const Launch& launch) { return replace_all(launch.name, "srun-", "srun --mpi="); }

std::string how_it_ended(const LaunchedJob& job) {
  return fmt::format("{} {}", launcher_of(job.launch), job.session.explain(job.launch.outcome));
}

// The nodes on which no rank answered `test`, unless that is all of them.
Strings nodes_without_answer(const LaunchedJob& job, const std::string& test) {
  std::set<std::string> hosts;
  for (const auto& rank : job.launch.ranks) {
    if (rank.answers.contains(test)) {
      hosts.insert(rank.host);
    }
  }
  Strings silent;
  for (const auto& node : job.nodes) {
    if (!hosts.contains(node.host)) {
      silent.push_back(node.label());
    }
  }
  return silent.size() == job.nodes.size() ? Strings{} : silent;
}

// Returns a failure unless every rank answered `test` with `expected`.
std::optional<Verdict> wrong_answer(const LaunchedJob& job, const std::string& test, const std::string& expected) {
  for (const auto& rank : job.launch.ranks) {
    if (rank.answers.contains(test) && rank.answers.at(test) != expected) {
      return fail(fmt::format("a rank on {} reports {}", rank.host, rank.answers.at(test)));
    }
  }
  const auto answered = job.launch.answers(test).size();
  if (answered == rank_count(job)) {
    return std::nullopt;
  }
  // One node that starts no rank holds up all the others in MPI_Init.
  std::string where;
  if (const auto unstarted = nodes_without_answer(job, "started"); !unstarted.empty()) {
    where = ", and none started on " + some_of(unstarted);
  } else if (const auto behind = nodes_without_answer(job, test); !behind.empty()) {
    where = ", but none on " + some_of(behind);
  }
  return fail(fmt::format("{} of {} ranks got that far{}; {}", answered, rank_count(job), where, how_it_ended(job)));
}

Verdict one_world(const LaunchedJob& job) {
  if (auto failure = wrong_answer(job, "world-size", fmt::format("a world of {}", rank_count(job)))) {
    if (contains(job.launch.answers("world-size"), "a world of 1")) {
      failure->detail += "; the launcher and this build share no PMI, so each rank is a job of its own";
    }
    return *failure;
  }
  if (!job.launch.outcome.ok() && job.launch.answers("done").size() == rank_count(job)) {
    return fail("the job did not end cleanly: " + how_it_ended(job));
  }
  return pass(fmt::format("{} ranks form one world", rank_count(job)));
}

Verdict spread_over_hosts(const LaunchedJob& job) {
  std::set<std::string> hosts;
  std::ranges::transform(job.launch.ranks, std::inserter(hosts, hosts.end()), &Rank::host);
  const auto found = fmt::format("the ranks ran on {}", counted(hosts.size(), "host"));
  if (hosts.size() != job.nodes.size()) {
    return fail(fmt::format("{}, not {}: {}", found, job.nodes.size(), some_of({hosts.begin(), hosts.end()})));
  }
  return pass(found);
}

Verdict shared_memory(const LaunchedJob& job) {
  const auto& launch = job.launch;
  if (contains(launch.answers("shared-memory"), "unknown")) {
    return skip("this release cannot tell who shares memory");
  }
  const auto failure = wrong_answer(job, "shared-memory", fmt::format("{} sharing its memory", k_ranks_per_node));
  if (!failure) {
    return pass("the ranks of each host share memory");
  }
  if (launch.name != "mpirun" && !renamed_nodes(job.nodes).empty() &&
      contains(launch.answers("shared-memory"), "1 sharing its memory") &&
      !contains(launch.answers("world-size"), "a world of 1")) {
    job.session.report().findings.push_back(node_name_finding(
        job.nodes, Severity::warning, fmt::format("so ranks started by {} use no shared memory", launcher_of(launch))));
    return skip("lost to Slurm's node names, which no build can mend; see slurm-node-name");
  }
  return *failure;
}

Verdict ring(const LaunchedJob& job) {
  return wrong_answer(job, "ring", "ok").value_or(pass("a token goes round all ranks"));
}

Verdict reduce_scatter(const LaunchedJob& job) {
  return wrong_answer(job, "reduce-scatter", "ok").value_or(pass("4 MB are summed and scattered rightly"));
}

Verdict tcp_fallback(const LaunchedJob& job, const Link& link) {
  const auto transport = job.launch.transport(link);
  job.session.report().findings.push_back(
      {.id = "tcp-fallback",
       .cause = fmt::format("{}, but jobs across nodes use {}", job.fabric.claim(), transport),
       .fix = job.fabric.drivers.empty()
                  ? fmt::format("set `fabric: {}` in the profile and install again; `fabric: tcp` accepts TCP",
                                job.fabric.recipe->name)
                  : "`ompiup detect --partition NAME` shows whether the nodes have the fabric's ports and libraries; "
                    "`fabric: tcp` in the profile accepts TCP"});
  const auto odd = nodes_on_tcp(job.nodes, job.launch.links);
  if (odd.empty()) {
    return fail(fmt::format("{} and {} fell back to TCP: {}", link.from, link.to, transport));
  }
  if (odd.by_node().size() == job.nodes.size()) {
    return fail(fmt::format("{}, but the job fell back to TCP: {}", job.fabric.claim(), transport));
  }
  return fail(odd, transport);
}

Verdict transport(const LaunchedJob& job) {
  const auto& launch = job.launch;
  auto& session = job.session;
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
  const auto over_tcp = std::ranges::find_if(launch.links, &Link::is_tcp);
  if (job.fabric.recipe != nullptr && job.nodes.size() > 1 && over_tcp != launch.links.end()) {
    return tcp_fallback(job, *over_tcp);
  }
  const auto& drivers = job.fabric.drivers;
  if (job.fabric.is_planned && pinned == nullptr && !drivers.empty() &&
      std::ranges::find(drivers, pmls.front(), &recipe::FeatureRecipe::pml) == drivers.end()) {
    session.report().findings.push_back(
        {.id = "fabric-fallback",
         .cause = fmt::format("{}, but jobs across nodes use {}", job.fabric.claim(), pmls.front()),
         .fix = "`ompiup detect --partition NAME` shows whether the nodes have the fabric's ports and libraries"});
  }
  std::set<std::string> transports;
  for (const auto& link : launch.links) {
    transports.insert(launch.transport(link));
  }
  return pass("PML " + (transports.empty() ? pmls.front() : some_of({transports.begin(), transports.end()})));
}

Verdict speed(const LaunchedJob& job) {
  auto links = job.launch.links;
  if (links.empty() || (!job.launch.outcome.ok() && links.size() < job.nodes.size() - 1)) {
    return fail("the messages did not get through; " + how_it_ended(job));
  }
  const auto typical = links.begin() + std::ssize(links) / 2;
  std::ranges::nth_element(links, typical, {}, &Link::bandwidth_mb_s);
  job.session.report().speeds.push_back({.launcher = job.launch.name,
                                         .latency_us = typical->latency_us,
                                         .bandwidth_mb_s = typical->bandwidth_mb_s,
                                         .transport = job.launch.transport(*typical),
                                         .device = typical->device});
  if (const auto slow = slow_nodes(job.nodes, links); !slow.empty()) {
    return fail(slow, "look at its cable, the rate of its port, and what else it runs");
  }
  std::string where = job.nodes.size() == 1 ? "within the node" : "between two nodes";
  if (links.size() > 1) {
    where += fmt::format(", for the middle one of {} pairs", links.size());
  }
  return pass(fmt::format("{:.3f} us and {:.0f} MB/s {}", typical->latency_us, typical->bandwidth_mb_s, where));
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

Verdict fail(const Complaints& complaints, const std::string& advice) {
  auto verdict = fail(complaints.text() + (advice.empty() ? "" : "; " + advice));
  verdict.odd_nodes = complaints.by_node();
  return verdict;
}

Strings renamed_nodes(const Nodes& nodes) {
  Strings renamed;
  for (const auto& node : nodes) {
    if (node.is_renamed_by_slurm()) {
      renamed.push_back(fmt::format("node {} is the host {}", node.slurm_name, node.host));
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

} // namespace ompiup::verify
