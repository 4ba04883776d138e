#include "install/carry_out.hpp"

#include "install/libraries.hpp"
#include "os/files.hpp"
#include "plan/differences.hpp"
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
  const bool is_imported = !generation.record.imported_from.empty();
  failure.hint =
      fmt::format("look into it with `ompiup run {} -- COMMAND`; to overrule, {} again with{}{}", generation.label(),
                  is_imported ? "import" : "install", skips, is_imported ? "" : "; --plain rules out the speed-ups");
  return Error(failure);
}

class Installation {
public:
  Installation(const Context& context, const PlannedInstall& planned, const InstallOptions& options,
               const BinarySupply& supply, PhaseTimes& times, InstallResult& result)
      : m_context(context), m_planned(planned), m_options(options), m_supply(supply), m_times(times), m_result(result) {
  }

  void run() {
    m_result.plan = plan();
    if (!m_options.quiet) {
      report_warnings();
    }
    const auto wishes = wishes_of(m_planned, m_options);
    if (m_options.dry_run) {
      accept(m_supply.assess(wishes).decision);
      return;
    }
    // A refusal must leave neither a root nor a lock file beside someone else's prefix.
    store::settled_slot(m_planned.profile.root, plan().name, m_context.progress);
    if (has_error(plan().findings) || !obstacles_at(m_context, m_planned).empty()) {
      accept(m_supply.assess(wishes).decision);
    }
    m_writer.emplace(m_planned.profile.root, plan().name, m_context.wait, m_context.progress, m_planned.asked_prefix);
    auto assessment = m_supply.assess(wishes);
    m_installed = std::move(assessment.installed);
    accept(assessment.decision);
    std::visit([this](const auto& action) { carry_out(action); }, assessment.decision.action);
    m_result.seconds = m_times.seconds();
  }

private:
  const plan::Plan& plan() const { return m_planned.plan; }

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

  std::string way_to_have_it() const {
    for (const auto& shelved : m_installed.shelved) {
      if (shelved.record.plan.key() == plan().key() && shelved.record.status == store::Record::Status::checked) {
        return fmt::format("to have it after all, run `ompiup publish {}`", shelved.label());
      }
    }
    return m_planned.flags.listed ? fmt::format("to have it after all, run `ompiup rebuild {} --force`", plan().name)
                                  : "to have it after all, add --force";
  }

  void carry_out(const Keep& keep) {
    const auto& generation = m_installed.generation(keep.generation);
    note_generation(generation);
    if (keep.was_rolled_back) {
      m_context.progress.finding(
          {.id = "rolled-back",
           .severity = m_options.quiet ? Severity::notice : Severity::warning, // cron would mail it every night
           .cause =
               fmt::format("this plan was rolled back, so {} stays live without these changes", generation.label()),
           .fix = "to get the others, take out the change that was rolled back; " + way_to_have_it(),
           .evidence = plan::all_differences(generation.record.plan, plan())});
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
    provide_libraries(m_context, m_planned, m_options.compile_elsewhere, m_times);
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
      if (!m_supply.restore(next, action)) {
        m_result.outcome = Outcome::built;
        m_supply.compile(next, {.reuses_objects = false});
      }
    });
  }

  void carry_out(const Compile& action) {
    produce([&](NewGeneration& next) { m_supply.compile(next, action); });
  }

  void begin_change() {
    if (m_options.quiet) {
      m_context.progress.note("begin", plan().name);
      report_warnings();
    }
    if (const auto& live = m_installed.live) {
      m_context.report(store::files_not_inherited(*live, live->hand_made));
    }
    provide_libraries(m_context, m_planned, m_options.compile_elsewhere, m_times);
  }

  void produce(const std::function<void(NewGeneration&)>& get_binaries) {
    begin_change();
    store::Generation generation;
    {
      NewGeneration next(m_context, m_planned, m_installed, *m_writer, m_times);
      get_binaries(next);
      generation = next.shelve(m_supply.spec, !m_options.publish);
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
  const PlannedInstall& m_planned;
  const InstallOptions& m_options;
  const BinarySupply& m_supply;
  PhaseTimes& m_times;
  InstallResult& m_result;
  std::optional<store::Writer> m_writer;
  Installed m_installed;
};

} // namespace

Wishes wishes_of(const PlannedInstall& planned, const InstallOptions& options) {
  return {.force = options.force,
          .rebuild = options.rebuild,
          .replace = options.replace,
          .publish = options.publish,
          .reuse = planned.flags.may_reuse(),
          .checks_nodes = planned.profile.checks.nodes > 1,
          .skipped_checks = planned.profile.checks.skip};
}

void decide_and_carry_out(const Context& context, const PlannedInstall& planned, const InstallOptions& options,
                          const BinarySupply& supply, PhaseTimes& times, InstallResult& result) {
  Installation(context, planned, options, supply, times, result).run();
}

} // namespace ompiup::install
