#include "slurm/allocation.hpp"

#include "os/files.hpp"
#include "os/signals.hpp"
#include "slurm/host_list.hpp"

#include <set>

namespace ompiup::slurm {
namespace {

// It hands the job's environment over, and holds the nodes for as long as that file and its reader last.
constexpr const char* k_holder =
    R"(env -0 >"$1.new" && mv "$1.new" "$1" && while [ -e "$1" ] && kill -0 "$2"; do sleep 0.2; done)";

bool is_in_suitable_job(const profile::SlurmSettings& settings, const os::Environment& environment, int nodes) {
  const auto partition = environment.get("SLURM_JOB_PARTITION");
  return !environment.get("SLURM_JOB_ID").empty() &&
         parse_integer(environment.get("SLURM_JOB_NUM_NODES")).value_or(0) >= nodes &&
         (!settings.partition_is_required || partition == settings.partition);
}

} // namespace

Allocation::Allocation(const profile::SlurmSettings& settings, const os::Environment& environment,
                       std::optional<int> count, int tasks_per_node, Progress& progress) {
  if (is_in_suitable_job(settings, environment, count.value_or(1))) {
    take_variables(environment);
    return;
  }
  m_scratch.emplace(os::small_scratch_parent(environment));
  const Client client(settings, environment);
  if (count) {
    allocate(client, *count, *count, tasks_per_node, progress);
    return;
  }
  m_nodes_not_had = client.nodes_of_partition();
  allocate(client, 1, std::max(1, static_cast<int>(m_nodes_not_had.size())), tasks_per_node, progress);
  const std::set<std::string> had(m_nodes.begin(), m_nodes.end());
  std::erase_if(m_nodes_not_had, [&](const std::string& node) { return had.contains(node); });
}

void Allocation::take_variables(const os::Environment& environment) {
  for (const auto& [name, value] : environment.variables()) {
    // Those of a surrounding step would hold the new steps to its shape.
    if (name.starts_with("SLURM_") &&
        !matches_any_glob(name, {"SLURM_STEP*", "SLURM_*_BIND*", "SLURM_*PER_TASK", "SLURM_NTASKS*", "SLURM_NPROCS",
                                 "SLURM_PROCID", "SLURM_LOCALID", "SLURM_MPI_TYPE", "SLURM_EXPORT_ENV", "SLURM_PMI*",
                                 "SLURM_DISTRIBUTION", "SLURM_LABELIO"})) {
      m_variables[name] = value;
    }
  }
  m_variables["SLURM_OVERLAP"] = "1"; // an interactive shell may hold every processor
  m_nodes = expand_host_list(environment.get("SLURM_JOB_NODELIST")).value_or(Strings{});
}

void Allocation::allocate(const Client& client, int least, int most, int tasks_per_node, Progress& progress) {
  const auto handover = m_scratch->path() / "environment";
  Strings options{"--job-name=ompiup-check", fmt::format("--nodes={}-{}", least, most), "--overcommit",
                  fmt::format("--immediate={}", client.settings().wait_seconds)};
  // With a range, Slurm counts the tasks of its least number of nodes, and then gives no more nodes than that count.
  if (least == most) {
    options.push_back(fmt::format("--ntasks-per-node={}", tasks_per_node));
  }
  auto command = client.request("salloc", options, "15");
  append(command.arguments, {"sh", "-c", k_holder, "sh", handover.string(), std::to_string(getpid())});
  progress.note("slurm", fmt::format("asking for {}{}", least < most ? "up to " : "",
                                     counted(static_cast<std::size_t>(most), "node")));
  m_salloc = std::async(std::launch::async, [command] { return os::capture(command); });
  while (!os::is_file(handover)) {
    if (m_salloc.wait_for(std::chrono::milliseconds(50)) == std::future_status::ready) {
      const auto outcome = m_salloc.get();
      auto failure = command_failure("salloc", outcome);
      if (Pattern("(?i)nodes are busy|timed out|not available now").found_in(outcome.err) &&
          failure.id != "slurm-down") {
        failure.message = fmt::format("Slurm had no {} free within {}s",
                                      counted(static_cast<std::size_t>(least), "node"), client.settings().wait_seconds);
        failure.hint = "try later, raise `slurm.wait`, or run this inside an allocation";
      }
      throw Error(failure);
    }
  }
  take_variables(os::Environment::parse(os::read_file(handover)));
}

Allocation::~Allocation() {
  m_scratch.reset();
  if (m_salloc.valid()) {
    m_salloc.wait();
  }
}

} // namespace ompiup::slurm
