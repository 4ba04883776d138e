#include "slurm/client.hpp"
#include "slurm/host_list.hpp"

#include <unistd.h>

namespace ompiup::slurm {
namespace {

constexpr std::chrono::seconds k_answer_time{180}; // above Slurm's own retries

struct Ending {
  std::string_view name;
  const char* id;
  const char* what;
  const char* hint;
};

constexpr const char* k_check_settings = "check the partition, account, QOS and time under `slurm` in the profile";
constexpr const char* k_again = "run the command again";
constexpr auto k_endings = std::to_array<Ending>({
    {"CANCELLED", "slurm-cancelled", "was cancelled", k_again},
    {"TIMEOUT", "slurm-timeout", "ran into its time limit", "raise `slurm.time` in the profile"},
    {"DEADLINE", "slurm-timeout", "could not run before its deadline", "drop the deadline from `slurm.args`"},
    {"OUT_OF_MEMORY", "slurm-out-of-memory", "ran out of memory",
     "ask for more with `slurm: {args: [--mem=16G]}`, or lower `build.jobs`"},
    {"NODE_FAIL", "slurm-node-failed", "lost its node", k_again},
    {"BOOT_FAIL", "slurm-node-failed", "got a node that did not boot", k_again},
    {"PREEMPTED", "slurm-preempted", "was preempted", "run the command again, or name another `slurm.qos`"},
    {"FAILED", "slurm-job-failed", "failed", ""},
    {"COMPLETED", "slurm-job-failed", "ended with no result", ""},
    {"", "slurm-job-failed", "is no longer known to Slurm, and left no result", k_again},
});

// Which sbatch will submit to. Its last option wins, and SLURM_CLUSTERS wins over SBATCH_CLUSTERS.
std::string requested_clusters(const Strings& arguments, const os::Environment& environment) {
  static const Pattern k_option("(?:--clusters?=|-M)(.+)");
  auto clusters = environment.get("SLURM_CLUSTERS");
  if (clusters.empty()) {
    clusters = environment.get("SBATCH_CLUSTERS");
  }
  std::string previous;
  for (const auto& argument : arguments) {
    if (previous == "-M" || previous == "--cluster" || previous == "--clusters") {
      clusters = argument;
    } else if (const auto option = k_option.parse(argument)) {
      clusters = option->front();
    }
    previous = argument;
  }
  return clusters;
}

Strings on_clusters(Strings command, const std::string& clusters) {
  if (!clusters.empty()) {
    command.push_back("--clusters=" + clusters);
  }
  return command;
}

} // namespace

bool Job::has_ended() const { return find_named(k_endings, state) != nullptr; }

bool Job::can_never_start() const {
  static const Pattern k_hopeless(
      R"(\((?:Partition(?:TimeLimit|NodeLimit|Config)|BadConstraints|Invalid\w+|\w+PerJob(?:Limit)?|\w+PerNode|)"
      R"(MaxMemPerLimit|QOSMin\w+|(?:QOS|Account)NotAllowed|DependencyNeverSatisfied|ReservationDeleted)\))");
  // Where the controller has described the reason, squeue prints that sentence instead of its name.
  static const Pattern k_barred("(?:not permitted to|so it can't) use this partition");
  if (state == "RESV_DEL_HOLD") { // held because its reservation was deleted
    return true;
  }
  return state == "PENDING" && (k_hopeless.matches(place) || k_barred.found_in(place));
}

Diagnostic job_failure(const Job& job) {
  if (job.can_never_start()) {
    return {.code = ExitCode::cannot_build,
            .id = "slurm-rejected",
            .message = fmt::format("Slurm job {} can never start {}, and is cancelled", job.id, job.place),
            .hint = k_check_settings};
  }
  const auto* ending = find_named(k_endings, job.state);
  if (ending == nullptr) {
    ending = &k_endings.back();
  }
  const bool has_node = !job.place.empty() && !job.place.starts_with('(');
  return {.code = ExitCode::cannot_build,
          .id = ending->id,
          .message = fmt::format("Slurm job {}{} {}", job.id, has_node ? " on " + job.place : "", ending->what),
          .hint = ending->hint};
}

Diagnostic command_failure(const std::string& program, const os::Outcome& outcome) {
  static const Pattern k_down("(?i)unable to contact slurm controller|socket timed out|connect failure|"
                              "connection refused|zero bytes were transmitted|backup controller in standby");
  static const Pattern k_unconfigured("(?i)configuration source|unable to (?:open|process|stat).*conf");
  Diagnostic failure{.code = ExitCode::cannot_build, .details = lines(outcome.err.substr(0, 2000))};
  if (outcome.end == os::Outcome::End::not_started || k_unconfigured.found_in(outcome.err)) {
    failure.id = "no-slurm";
    failure.message = fmt::format("this host cannot use Slurm: `{}` {}", program, outcome.describe());
    failure.hint = "run this on a login node, with Slurm's commands on PATH";
  } else if (outcome.end == os::Outcome::End::timed_out || k_down.found_in(outcome.err)) {
    failure.id = "slurm-down";
    failure.message = "Slurm's controller does not answer";
    failure.hint = "run the same command again once `scontrol ping` says that it is up; no job is submitted twice";
  } else {
    failure.id = "slurm-rejected";
    failure.message = fmt::format("Slurm rejected the request of `{}`", program);
    failure.hint = k_check_settings;
  }
  return failure;
}

os::Environment command_environment(const os::Environment& caller) {
  os::Environment environment;
  for (const auto& [name, value] : caller.variables()) {
    if (!matches_any_glob(name, {"SLURM_*", "SQUEUE_*", "SINFO_*", "SCANCEL_*"}) ||
        matches_any_glob(name, {"SLURM_CONF*", "SLURM_CLUSTERS", "SLURM_JWT", "SLURM_ACCOUNT"})) {
      environment.set(name, value);
    }
  }
  return environment;
}

Client::Client(profile::SlurmSettings settings, const os::Environment& environment)
    : m_settings(std::move(settings)), m_environment(command_environment(environment)),
      m_clusters(requested_clusters(m_settings.arguments, environment)) {}

os::Command Client::request(const std::string& program, const Strings& own, const std::string& default_time) const {
  os::Command command{.arguments = {program}, .environment = m_environment};
  append(command.arguments, own);
  for (const auto& [option, value] : {std::pair{"partition", m_settings.partition},
                                      {"account", m_settings.account},
                                      {"qos", m_settings.qos},
                                      {"time", m_settings.time.empty() ? default_time : m_settings.time}}) {
    if (!value.empty()) {
      command.arguments.push_back(fmt::format("--{}={}", option, value));
    }
  }
  append(command.arguments, m_settings.arguments);
  return command;
}

std::string Client::ask(const Strings& arguments) const {
  const auto outcome = os::capture({.arguments = arguments, .environment = m_environment, .timeout = k_answer_time});
  if (!outcome.ok()) {
    throw Error(command_failure(arguments.front(), outcome));
  }
  return outcome.out;
}

Job Client::submit(const std::string& name, const fs::path& script, int processors) const {
  if (const auto at = script.string().find_first_of("%\\"); at != std::string::npos) {
    throw Error(ExitCode::cannot_build, "slurm-rejected",
                fmt::format("`{}` holds the character {}, which Slurm would take for part of a pattern",
                            script.parent_path(), script.string()[at]),
                "name another directory as `slurm.dir`");
  }
  auto command = request("sbatch",
                         {"--parsable", "--no-requeue", "--nodes=1", "--ntasks=1",
                          fmt::format("--cpus-per-task={}", processors), "--chdir=" + script.parent_path().string()},
                         "");
  append(command.arguments, {"--job-name=" + name, "--output=output.log", script.string()});
  // Cut short, it would leave a job that nobody cancels.
  command.timeout = k_answer_time;
  command.ignores_interrupts = true;
  const auto outcome = os::capture(command);
  const auto answer = Pattern(R"(^(\d{1,18})(?:;(.*))?$)").groups(outcome.out);
  if (!outcome.ok() || !answer) {
    throw Error(command_failure("sbatch", outcome));
  }
  return {.id = parse_integer(answer->at(0)).value_or(0), .cluster = answer->at(1), .state = "PENDING"};
}

std::vector<Job> Client::jobs_on(const std::string& clusters) const {
  static const Pattern k_heading(R"(CLUSTER: (\S+))"); // which --noheader would leave out
  static const Pattern k_row(R"((\d+)\|(\w+)\|([^|]*)\|(.*))");
  const Strings squeue{"squeue", "--all", "--states=all", fmt::format("--user={}", geteuid()), "--format=%i|%T|%R|%j"};
  std::vector<Job> jobs;
  auto cluster = clusters;
  for (const auto& line : lines(ask(on_clusters(squeue, clusters)))) {
    if (const auto heading = k_heading.parse(line)) {
      cluster = heading->front();
    } else if (const auto row = k_row.parse(line)) {
      jobs.push_back({.id = parse_integer(row->at(0)).value_or(0),
                      .cluster = cluster,
                      .name = row->at(3),
                      .state = row->at(1),
                      .place = row->at(2)});
    }
  }
  return jobs;
}

void Client::cancel(const std::vector<Job>& jobs) const {
  std::map<std::string, Strings> ids_by_cluster;
  for (const auto& job : jobs) {
    ids_by_cluster[job.cluster].push_back(std::to_string(job.id));
  }
  for (const auto& [cluster, ids] : ids_by_cluster) {
    os::Command command{.arguments = on_clusters({"scancel"}, cluster),
                        .environment = m_environment,
                        .timeout = std::chrono::seconds(20),
                        .ignores_interrupts = true};
    append(command.arguments, ids);
    os::capture(command);
  }
}

Strings Client::ask_about_partition(const std::string& format) const {
  static const Pattern k_row(R"((\S+?)(\*?) (\S+).*)");
  Strings answers;
  for (const auto& line :
       lines(ask(on_clusters({"sinfo", "--noheader", "--all", "--format=%P " + format}, m_clusters)))) {
    const auto row = k_row.parse(line);
    if (!row) {
      continue;
    }
    const bool is_named = contains(split(m_settings.partition, ","), row->at(0));
    const bool is_default = !row->at(1).empty();
    if (is_named || (m_settings.partition.empty() && is_default)) {
      answers.push_back(row->at(2));
    }
  }
  return answers;
}

int Client::processors_per_node() const {
  std::optional<std::int64_t> fewest;
  for (const auto& answer : ask_about_partition("%c")) {
    const auto count = parse_integer(replace_all(answer, "+", "")).value_or(1); // `16+` is 16 or more
    fewest = std::min(fewest.value_or(count), count);
  }
  return static_cast<int>(fewest.value_or(1));
}

Strings Client::nodes_of_partition() const {
  auto nodes = expand_host_list(join(ask_about_partition("%N"), ",")).value_or(Strings{});
  std::ranges::sort(nodes);
  nodes.erase(std::unique(nodes.begin(), nodes.end()), nodes.end());
  return nodes;
}

} // namespace ompiup::slurm
