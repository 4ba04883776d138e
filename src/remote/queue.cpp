#include "remote/queue.hpp"

#include "os/archive.hpp"
#include "os/files.hpp"
#include "os/host.hpp"
#include "os/signals.hpp"
#include "os/tree.hpp"
#include "remote/build_job.hpp"
#include "slurm/client.hpp"

#include <utility>

namespace ompiup::remote {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

// Ends an install at the point where it would compile. Not a std::exception, so that it is no failure.
struct Deferred {};

struct QueuedBuild {
  std::size_t index = 0;
  plan::Plan plan;
  BuildJob build;
  slurm::Job job;
  std::optional<Clock::time_point> ended;
  std::optional<Clock::time_point> hopeless_since;
  bool has_complained = false;
  bool is_gated = false; // its checks need nodes too
};

class Queue {
public:
  Queue(const install::Context& context, const std::vector<install::Request>& requests,
        const install::InstallOptions& options, const install::OnResult& on_result)
      : m_context(context), m_requests(requests), m_options(options), m_on_result(on_result),
        m_slurm(context.profile.slurm, context.environment) {}

  void run() {
    try {
      for (std::size_t index = 0; index < m_requests.size(); ++index) {
        attempt(index);
      }
      while (!m_queue.empty()) {
        follow();
        m_context.progress.table(rows());
        os::sleep_interruptibly(m_queue.empty() ? 0ms : 250ms);
      }
    } catch (const Interrupted& interrupt) {
      if (interrupt.signal != SIGHUP) {
        cancel_all();
      }
      throw;
    }
  }

private:
  // Runs the install as far as it gets without waiting.
  void attempt(std::size_t index, std::optional<slurm::JobId> job = std::nullopt) {
    auto options = m_options;
    options.quiet = options.quiet || job.has_value();
    std::optional<BuildJob> used;
    options.compile_elsewhere = [&](const install::PlannedInstall& planned, source::Source& source,
                                    const install::CompileOptions& how, const fs::path& tree) {
      const auto build = BuildJob::of(planned, how.plain);
      if (!os::is_file(build.result())) {
        enqueue(index, build, planned, source, how);
        // A branch may move while the job waits.
        if (auto& request = m_requests[index];
            planned.library.empty() && request.spec.is_development() && request.spec.can_be_pinned()) {
          request.pins.try_emplace(
              request.pin_key(m_context),
              profile::Pin{.resolved = planned.plan.resolved_spec,
                           .version = planned.plan.version,
                           .sha256 = request.flags.sha256.empty() ? source.provenance().sha256 : ""});
        }
        throw Deferred{};
      }
      used = build;
      os::unpack_archive(build.result(), tree);
      // The install goes on to its next job, and does not come back to this one.
      if (!planned.library.empty()) {
        os::remove_tree(std::exchange(used, std::nullopt)->directory());
      }
    };
    try {
      auto result = install::install(m_context, m_requests[index], options);
      result.slurm_job = job;
      // Once it is a generation, or is found damaged, the job's copy is of no more use.
      if (used && (result.generation != 0 || (result.failure && result.failure->code == ExitCode::no_source))) {
        os::remove_tree(used->directory());
      }
      m_on_result(index, result);
    } catch (const Deferred&) { // NOLINT(bugprone-empty-catch): it is queued, and runs again when its job has ended
    }
  }

  void enqueue(std::size_t index, const BuildJob& build, const install::PlannedInstall& planned, source::Source& source,
               const install::CompileOptions& how) {
    if (!m_earlier_jobs) {
      m_earlier_jobs = m_slurm.jobs();
    }
    QueuedBuild queued{.index = index,
                       .plan = planned.plan,
                       .build = build,
                       .is_gated = planned.library.empty() && planned.profile.checks.nodes > 1};
    const auto is_it = [&](const slurm::Job& job) {
      return job.name == build.name() && !job.has_ended() && job.state != "COMPLETING";
    };
    // The directory shows that another run may have submitted it since that list was made.
    const auto jobs = os::is_dir(build.directory()) ? m_slurm.jobs() : *m_earlier_jobs;
    if (const auto earlier = std::ranges::find_if(jobs, is_it); earlier != jobs.end() && os::is_file(build.script())) {
      queued.job = *earlier;
      m_context.progress.note("slurm", fmt::format("job {} is already building {}", earlier->id, planned.plan.name));
    } else if (!os::is_file(build.result())) {
      const slurm::Client client(planned.profile.slurm, m_context.environment);
      const int processors = processors_for(client, planned.profile);
      build.prepare(planned, source, how, m_program);
      m_program = build.directory() / "ompiup";
      try {
        queued.job = client.submit(build.name(), build.script(), processors);
      } catch (const Error& error) {
        m_program = os::own_program();
        // Without an answer, the job may have been accepted all the same.
        if (error.diagnostic().id != "slurm-down") {
          os::remove_tree(build.directory());
        }
        throw;
      }
    }
    m_queue.push_back(queued);
    m_pause = 1s;
  }

  // A build gains little from more, and a smaller job starts sooner.
  int processors_for(const slurm::Client& client, const profile::Profile& profile) {
    constexpr int k_most = 16;
    if (profile.build.jobs > 0) {
      return profile.build.jobs;
    }
    const auto& partition = profile.slurm.partition;
    if (!m_processors.contains(partition)) {
      m_processors[partition] = std::min(k_most, client.processors_per_node());
    }
    return m_processors[partition];
  }

  // How long Slurm must have said that the job can never start.
  std::chrono::seconds patience_with(const slurm::Job& job) const {
    if (!job.may_be_misjudged()) {
      return 0s;
    }
    return std::min<std::chrono::seconds>(10min, std::chrono::seconds(m_slurm.settings().wait_seconds));
  }

  void update(QueuedBuild& queued, const std::vector<slurm::Job>& jobs) const {
    if (const auto found = std::ranges::find(jobs, queued.job.id, &slurm::Job::id); found != jobs.end()) {
      queued.job = *found;
    } else if (!queued.ended) {
      queued.job = {.id = queued.job.id, .cluster = queued.job.cluster};
    }
    if (!queued.job.can_never_start()) {
      queued.hopeless_since.reset();
    } else if (!queued.hopeless_since) {
      queued.hopeless_since = Clock::now();
    }
    const bool is_hopeless =
        queued.hopeless_since && Clock::now() - *queued.hopeless_since >= patience_with(queued.job);
    if (is_hopeless) {
      m_slurm.cancel({queued.job});
    }
    if (!is_hopeless && !queued.job.has_ended()) {
      queued.ended.reset();
    } else if (!queued.ended) {
      queued.ended = Clock::now();
    }
  }

  // Results show in the file system, so Slurm is asked ever less often, and once for all the jobs of a cluster.
  void poll() {
    if (Clock::now() < m_last_poll + m_pause) {
      return;
    }
    m_last_poll = Clock::now();
    m_pause = std::min<Clock::duration>(30s, m_pause * 3 / 2);
    try {
      std::map<std::string, std::vector<slurm::Job>> jobs_by_cluster;
      for (auto& queued : m_queue) {
        const auto cluster = queued.job.cluster;
        if (!jobs_by_cluster.contains(cluster)) {
          jobs_by_cluster[cluster] = m_slurm.jobs_on(cluster);
        }
        update(queued, jobs_by_cluster[cluster]);
      }
      m_silent_since.reset();
    } catch (const Error& error) {
      m_context.progress.finding(
          {.id = error.diagnostic().id, .cause = fmt::format("{}; the jobs go on, and are waited for", error.what())});
      m_silent_since = m_silent_since.value_or(Clock::now());
      if (Clock::now() - *m_silent_since > std::chrono::seconds(m_slurm.settings().wait_seconds)) {
        for (const auto& queued : std::exchange(m_queue, {})) {
          if (os::is_file(queued.build.result())) {
            attempt(queued.index, queued.job.id);
          } else {
            fail(queued, error.diagnostic());
          }
        }
      }
    }
  }

  void follow() {
    poll();
    for (std::size_t i = 0; i < m_queue.size();) {
      auto& waiting = m_queue[i];
      // With its directory gone, another run has published it.
      const bool built = os::is_file(waiting.build.result()) || !os::is_dir(waiting.build.directory());
      if (!built && !waiting.has_complained && waiting.build.failure()) {
        waiting.has_complained = true;
        m_pause = 1s;
      }
      // NFS may show a file some time after its writer has gone.
      const auto grace =
          waiting.job.state == "COMPLETED" || waiting.job.state.empty() ? m_slurm.settings().wait_seconds : 0;
      // The nodes for its checks would have to queue behind those builds.
      const bool must_wait =
          built && waiting.is_gated && std::ranges::any_of(m_queue, [](const QueuedBuild& other) {
            return !other.ended && os::is_dir(other.build.directory()) && !os::is_file(other.build.result());
          });
      if (must_wait ||
          (!built && !(waiting.ended && Clock::now() - *waiting.ended >= std::chrono::seconds(std::min(grace, 90))))) {
        ++i;
        continue;
      }
      const auto queued = waiting;
      m_queue.erase(m_queue.begin() + static_cast<std::ptrdiff_t>(i));
      m_program = os::own_program();
      if (built) {
        attempt(queued.index, queued.job.id);
      } else {
        fail(queued, why_no_result(queued));
      }
    }
  }

  static Diagnostic why_no_result(const QueuedBuild& queued) {
    auto failure = slurm::job_failure(queued.job);
    const auto& build = queued.build;
    // A compiler that was killed for want of memory shows as a failed build too, but Slurm knows the cause.
    if (const auto own = build.failure(); own && failure.id == "slurm-job-failed") {
      failure = *own;
      failure.message += fmt::format(", in Slurm job {}", queued.job.id);
    } else if (failure.id == "slurm-job-failed" && !os::is_file(build.output())) {
      failure.hint = fmt::format("the nodes must be able to write `{}`; `slurm.dir` names another place",
                                 build.directory().parent_path());
    } else {
      const auto said = lines(os::try_read(build.output()).value_or(""));
      failure.details = last_few(said, 5);
      failure.log = said.empty() ? "" : build.output().string();
    }
    return failure;
  }

  void fail(const QueuedBuild& queued, const Diagnostic& failure) const {
    m_on_result(queued.index, {.plan = queued.plan, .failure = failure, .slurm_job = queued.job.id});
  }

  std::vector<Strings> rows() const {
    std::vector<Strings> rows;
    for (const auto& queued : m_queue) {
      const auto& job = queued.job;
      const auto phase = os::is_file(queued.build.result()) ? "built" : queued.build.phase();
      const bool has_started = job.state == "PENDING" && !phase.empty(); // since Slurm was last asked
      rows.push_back({queued.plan.name, fmt::format("job {}", job.id), has_started ? "running" : to_lower(job.state),
                      has_started ? "" : job.place, phase});
    }
    return rows;
  }

  void cancel_all() const {
    std::vector<slurm::JobId> ids;
    std::vector<slurm::Job> jobs;
    for (const auto& queued : m_queue) {
      ids.push_back(queued.job.id);
      jobs.push_back(queued.job);
    }
    m_slurm.cancel(jobs);
    if (!ids.empty()) {
      m_context.progress.note("slurm",
                              fmt::format("cancelled job{} {}", ids.size() == 1 ? "" : "s", fmt::join(ids, ", ")));
    }
  }

  const install::Context& m_context;
  std::vector<install::Request> m_requests;
  const install::InstallOptions& m_options;
  const install::OnResult& m_on_result;
  slurm::Client m_slurm;
  fs::path m_program = os::own_program();
  std::optional<std::vector<slurm::Job>> m_earlier_jobs;
  std::map<std::string, int> m_processors; // by partition
  std::vector<QueuedBuild> m_queue;
  Clock::time_point m_last_poll = Clock::now();
  std::optional<Clock::time_point> m_silent_since;
  Clock::duration m_pause = 1s;
};

} // namespace

void install_through_slurm(const install::Context& context, const std::vector<install::Request>& requests,
                           const install::InstallOptions& options, const install::OnResult& on_result) {
  Queue(context, requests, options, on_result).run();
}

} // namespace ompiup::remote
