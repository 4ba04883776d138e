#include "install/install.hpp"

#include "install/libraries.hpp"
#include "install/produce.hpp"
#include "os/files.hpp"
#include "source/archive_cache.hpp"
#include "source/claims.hpp"
#include "store/default_module.hpp"
#include "store/hand_edits.hpp"
#include "store/module_links.hpp"
#include "store/retention.hpp"
#include "tree/own_files.hpp"

namespace ompiup::install {
namespace {

using Outcome = InstallResult::Outcome;

Wishes wishes_of(const PlannedInstall& planned, const InstallOptions& options) {
  return {.force = options.force,
          .rebuild = options.rebuild,
          .replace = options.replace,
          .publish = options.publish,
          .reuse = planned.flags.may_reuse(),
          .checks_nodes = planned.profile.checks.nodes > 1,
          .skipped_checks = planned.profile.checks.skip};
}

Outcome expected_outcome(const Action& action) {
  if (std::holds_alternative<Keep>(action)) {
    return Outcome::unchanged;
  }
  return std::holds_alternative<Compile>(action) ? Outcome::built : Outcome::restored;
}

Error failed_checks(const store::Generation& generation) {
  Diagnostic failure{.code = ExitCode::check_failed,
                     .id = "check-failed",
                     .message =
                         fmt::format("the build failed its checks, and is kept unpublished as {}", generation.label()),
                     .log = (generation.path / tree::k_logs / "verify.log").string()};
  std::string skips;
  for (const auto& result : generation.record.checks) {
    if (result.status == tree::CheckResult::Status::fail) {
      failure.details.push_back(fmt::format("{}: {}", result.id, result.detail));
      skips += " --skip-check " + result.id;
    }
  }
  failure.hint = fmt::format("look into it with `ompiup run {} -- COMMAND`; to overrule, install again with{}; --plain "
                             "rules out the speed-ups",
                             generation.label(), skips);
  return Error(failure);
}

class Installation {
public:
  Installation(const Context& context, const Request& request, const InstallOptions& options, InstallResult& result)
      : m_context(context), m_request(request), m_options(options), m_result(result),
        m_source(request.source(context)) {}

  void run() {
    make_plan();
    if (m_options.dry_run) {
      accept(foresee(m_context, m_planned, m_options).decision);
      return;
    }
    // A refusal must leave neither a root nor a lock file beside someone else's prefix.
    store::settled_slot(m_planned.profile.root, plan().name, m_context.progress);
    if (has_error(plan().findings) || !obstacles_at(m_context, m_planned).empty()) {
      accept(foresee(m_context, m_planned, m_options).decision);
    }
    m_writer.emplace(m_planned.profile.root, plan().name, m_context.wait, m_context.progress, m_planned.asked_prefix);
    auto assessment = assess(m_context, m_planned, wishes_of(m_planned, m_options),
                             m_cache.emplace(m_context, m_planned), !m_options.on_slurm);
    m_installed = std::move(assessment.installed);
    accept(assessment.decision);
    std::visit([this](const auto& action) { carry_out(action); }, assessment.decision.action);
    m_result.seconds = m_times.seconds();
  }

private:
  const plan::Plan& plan() const { return m_planned.plan; }

  void make_plan() {
    auto resolved = with_known_version(m_context, m_request, m_source.resolved());
    if (!resolved.version_is_guess) {
      m_source.know_version(resolved.version);
    }
    if (!m_options.dry_run && (resolved.problem || resolved.version_is_guess || resolved.identity.empty())) {
      m_times.time("fetch", [&] { m_source.fetch(); });
      resolved = m_source.resolved();
    }
    auto request = m_request;
    request.wants_new_build = m_options.force || m_options.rebuild;
    m_times.time("plan", [&] { m_planned = plan_install(m_context, resolved, request); });
    m_result.plan = plan();
    if (!m_options.quiet) {
      m_context.progress.note("site", m_planned.site.summary(m_context.recipes));
      report_warnings();
    }
  }

  void report_warnings() const {
    auto warnings = plan().findings;
    std::erase_if(warnings, [](const Finding& finding) { return finding.severity == Severity::error; });
    m_context.report(warnings);
  }

  // Throws the first cause of a refusal, after reporting the others.
  void accept(const Decision& decision) {
    m_result.decision = decision;
    m_result.outcome = expected_outcome(decision.action);
    if (const auto* refusal = std::get_if<Refuse>(&decision.action)) {
      for (auto cause = std::next(refusal->causes.begin()); cause != refusal->causes.end(); ++cause) {
        m_context.progress.finding(as_finding(*cause, Severity::error));
      }
      throw Error(refusal->causes.front());
    }
  }

  void carry_out(const Refuse& /*thrown already*/) {}

  void carry_out(const Keep& keep) {
    const auto& generation = m_installed.generation(keep.generation);
    note_generation(generation);
    if (keep.was_rolled_back) {
      m_context.progress.finding(
          {.id = "rolled-back",
           .severity = m_options.quiet ? Severity::notice : Severity::warning, // cron would mail it every night
           .cause = fmt::format("this plan was rolled back, so {} stays live", generation.label()),
           .fix =
               "to have it after all, `publish` its generation, or " +
               (m_planned.flags.listed ? fmt::format("run `ompiup rebuild {} --force`", plan().name) : "add --force")});
      return;
    }
    m_writer->restore_state(generation);
    const auto links = store::module_links(plan());
    if (generation.live && std::ranges::none_of(links, &store::ModuleLink::is_replaced)) {
      store::make_module_links(links);
      store::mark_hidden(m_planned.profile.root, plan().modules, plan().modules.hidden);
    }
    if (!os::is_dir(generation.path / tree::k_own_files) &&
        tree::bundles_libraries(generation.path, m_context.recipes.tree)) {
      m_context.progress.finding(
          {.id = "module-shadows",
           .severity = Severity::notice,
           .cause = fmt::format("an older ompiup made {}, so its module offers the bundled libraries to every program",
                                generation.label()),
           .fix = fmt::format("`ompiup rebuild {}` gives it a module that offers only MPI's own", plan().name)});
    }
    provide_libraries(m_context, m_planned, m_times);
    claim_sources();
  }

  void carry_out(const PublishShelved& action) {
    begin_change();
    conclude(m_installed.generation(action.generation));
  }

  void carry_out(const ApplySettings& action) {
    produce([&](NewGeneration& next) { next.copy_from(m_installed.generation(action.generation)); });
  }

  void carry_out(const Restore& action) {
    produce([&](NewGeneration& next) {
      if (!next.restore(*m_cache, action.entry)) {
        m_result.outcome = Outcome::built;
        next.compile(m_source, *m_cache, false, m_options.compile_elsewhere);
      }
    });
  }

  void carry_out(const Compile& action) {
    produce([&](NewGeneration& next) {
      next.compile(m_source, *m_cache, action.reuses_objects, m_options.compile_elsewhere);
    });
  }

  void begin_change() {
    if (m_options.quiet) {
      m_context.progress.note("begin", plan().name);
      report_warnings();
    }
    if (const auto& live = m_installed.live) {
      m_context.report(store::files_not_inherited(*live, live->hand_made));
    }
    provide_libraries(m_context, m_planned, m_times);
  }

  void produce(const std::function<void(NewGeneration&)>& get_binaries) {
    begin_change();
    store::Generation generation;
    {
      NewGeneration next(m_context, m_planned, m_installed, *m_writer, m_times);
      get_binaries(next);
      generation = next.shelve(m_source.resolved().spec.text, !m_options.publish);
    }
    conclude(generation);
  }

  // Publishes a shelved generation if it has passed its checks, and prunes the others.
  void conclude(const store::Generation& generation) {
    note_generation(generation);
    const bool passed = generation.record.status == store::Record::Status::checked;
    if (passed && m_options.publish) {
      m_times.time("publish", [&] { m_writer->publish(generation, m_planned.profile.keep); });
      m_result.live = true;
      m_context.report(store::still_listed(plan().modules));
    }
    const auto contents = m_writer->slot().contents();
    const int keep = m_planned.profile.keep.value_or(contents.state.keep);
    for (const auto& pruned :
         m_writer->prune(store::surplus(contents, keep, generation.number(), m_context.progress))) {
      m_context.progress.note("prune", pruned.label() + " is deleted, being beyond `keep`");
    }
    claim_sources();
    if (!passed) {
      m_result.seconds = m_times.seconds();
      throw failed_checks(generation);
    }
  }

  // So that gc for another root, with the same cache, leaves what `rebuild` needs here.
  void claim_sources() const {
    const auto& cache = m_planned.profile.cache;
    Strings sums;
    for (const auto& generation : m_writer->slot().contents().generations()) {
      if (source::ArchiveCache(cache).has(generation.record.source_sha256)) {
        append_unique(sums, generation.record.source_sha256);
      }
    }
    source::claim_downloads(cache, m_writer->slot().home(), sums);
  }

  void note_generation(const store::Generation& generation) {
    m_result.plan = generation.record.plan;
    m_result.generation = generation.number();
    m_result.live = generation.live;
  }

  const Context& m_context;
  const Request& m_request;
  const InstallOptions& m_options;
  InstallResult& m_result;
  source::Source m_source;
  PhaseTimes m_times;
  PlannedInstall m_planned;
  std::optional<store::Writer> m_writer;
  std::optional<CachedBuild> m_cache;
  Installed m_installed;
};

// A source that changed while the install waited for its turn is planned for again.
void install_as_it_is_now(const Context& context, const Request& request, const InstallOptions& options,
                          InstallResult& result) {
  constexpr int k_most_tries = 3;
  for (int tries = 1;; ++tries) {
    try {
      Installation(context, request, options, result).run();
      return;
    } catch (const source::ChangedSincePlanned& change) {
      if (tries == k_most_tries) {
        throw;
      }
      context.progress.note("source", fmt::format("{}, so it is planned again", change.what()));
    }
  }
}

} // namespace

Assessment foresee(const Context& context, const PlannedInstall& planned, const InstallOptions& options) {
  CachedBuild cache(context, planned);
  return assess(context, planned, wishes_of(planned, options), cache, !options.on_slurm);
}

InstallResult install(const Context& context, const Request& request, const InstallOptions& options) {
  const auto& name = request.flags.name;
  InstallResult result{.plan = {.name = name.empty() ? request.spec.text : name, .version = request.spec.version}};
  try {
    install_as_it_is_now(context, request, options, result);
  } catch (const std::exception& exception) {
    result.outcome = Outcome::failed;
    result.failure = diagnose_exception(exception);
  }
  return result;
}

} // namespace ompiup::install
