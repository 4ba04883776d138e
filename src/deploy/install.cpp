#include "deploy/install.hpp"

#include "deploy/assemble.hpp"
#include "deploy/compile.hpp"
#include "deploy/foreign_tree.hpp"
#include "inspect/manifest.hpp"
#include "os/files.hpp"
#include "plan/losses.hpp"
#include "store/hand_edits.hpp"
#include "store/module_links.hpp"
#include "store/prefix_rules.hpp"
#include "verify/verify.hpp"

namespace ompiup::deploy {
namespace {

using Outcome = InstallResult::Outcome;
using Status = store::Record::Status;

class Installation {
public:
  Installation(const Context& context, const config::Spec& spec, const config::BuildFlags& flags,
               const InstallOptions& options, InstallResult& result)
      : m_context(context), m_flags(flags), m_options(options), m_result(result),
        m_source(spec, flags.sha256, context.profile, context.recipes.releases, context.progress) {}

  void run() {
    settle_source();
    m_times.time("plan", [&] { m_proposal = propose(m_context, m_source.resolved(), m_flags); });
    m_result.plan = plan();
    stop_on_blockers();

    const auto prefix = m_flags.prefix.empty() ? fs::path() : normal_path(m_flags.prefix);
    const auto vet = [&](const store::Slot& slot) { return store::vet_prefix(slot, prefix, m_context.recipes.tree); };
    vet(store::settled_slot(root(), plan().name, m_context.progress, prefix)); // before a lock file is put beside it
    store::Writer writer(root(), plan().name, m_context.wait, m_context.progress, prefix);
    if (vet(writer.slot()) == store::Occupant::built_by_hand) {
      m_foreign = plan_of_foreign_tree(m_context, plan());
    }
    m_live = writer.slot().live();
    Findings unreadable;
    m_shelved = writer.slot().shelved_generations(unreadable);
    if (!m_options.force && is_settled(writer)) {
      return;
    }
    refuse_downgrade();
    store::vet_module_links(plan(), m_live ? &m_live->record.plan : nullptr);

    const auto* ready = m_options.force ? nullptr : find_shelved([&](const auto& each) {
      return is_this_plan(each) && can_go_live_as_it_is(each);
    });
    const auto generation = ready != nullptr ? *ready : make_generation(writer);
    finish(generation, ready != nullptr ? Outcome::restored : m_outcome);
    if (m_options.publish) {
      m_times.time("publish", [&] { writer.publish(generation); });
      m_result.live = true;
    }
    writer.prune(m_proposal.profile.keep, generation.number(), false);
    m_result.seconds = m_times.seconds();
  }

private:
  const plan::Plan& plan() const { return m_proposal.plan; }
  const fs::path& root() const { return m_context.profile.root; }

  // A plan needs the exact version, which an install of the same source can tell without a download.
  void settle_source() {
    const auto& resolved = m_source.resolved();
    if (resolved.version_is_guess && !resolved.identity.empty()) {
      const auto live =
          store::Slot(root(), install_name(resolved, m_flags, m_flags.debug || m_context.profile.debug)).live();
      if (live && live->record.plan.source.identity == resolved.identity) {
        m_source.know_version(live->record.plan.version);
      }
    }
    if (resolved.problem || resolved.version_is_guess || resolved.identity.empty()) {
      m_times.time("fetch", [&] { m_source.fetch(); });
    }
  }

  void stop_on_blockers() const {
    m_context.progress.note("site", m_proposal.site_summary);
    std::optional<Diagnostic> first;
    for (const auto& finding : plan().findings) {
      if (finding.severity != Severity::error || first) {
        m_context.progress.finding(finding);
      } else {
        first = {.code = ExitCode::cannot_build,
                 .id = finding.id,
                 .message = finding.cause,
                 .hint = finding.fix,
                 .details = finding.evidence};
      }
    }
    if (first) {
      throw Error(*first);
    }
  }

  bool is_this_plan(const store::Generation& generation) const {
    return generation.record.status == Status::checked && generation.record.plan.key() == plan().key() &&
           is_intact(generation, false);
  }

  // A shelved generation has none of the edits that were made to the live one since.
  bool can_go_live_as_it_is(const store::Generation& generation) const {
    return !m_foreign &&
           (!m_live || (m_live->record.carried_files.empty() && carried_for(generation.path).findings.empty())) &&
           store::hand_made_files(generation).empty();
  }

  const store::Generation* find_shelved(const std::function<bool(const store::Generation&)>& suits) const {
    const auto found = std::ranges::find_if(m_shelved, suits);
    return found == m_shelved.end() ? nullptr : &*found;
  }

  void finish(const store::Generation& generation, Outcome outcome) {
    m_result = {.outcome = outcome,
                .plan = generation.record.plan,
                .generation = generation.number(),
                .live = generation.live,
                .seconds = m_times.seconds()};
  }

  // Whether there is nothing to do.
  bool is_settled(const store::Writer& writer) {
    if (m_live && is_this_plan(*m_live)) {
      if (std::ranges::none_of(store::module_links(plan()),
                               [](const auto& link) { return os::is_present(link.path) && !link.is_in_place(); })) {
        store::make_module_links(plan());
      }
      finish(*m_live, Outcome::unchanged);
      return true;
    }
    if (m_live && contains(writer.slot().state().rejected, plan().key())) {
      m_context.progress.finding(
          {.id = "rolled-back",
           .cause = fmt::format("this very plan was rolled back, so {} stays live", m_live->label()),
           .fix = "--force installs it again"});
      finish(*m_live, Outcome::unchanged);
      return true;
    }
    const auto* waiting =
        m_options.publish ? nullptr : find_shelved([&](const auto& each) { return is_this_plan(each); });
    if (waiting != nullptr) {
      finish(*waiting, Outcome::unchanged);
    }
    return waiting != nullptr;
  }

  void refuse_downgrade() const {
    const auto* current = m_live ? &m_live->record.plan : (m_foreign ? &*m_foreign : nullptr);
    const auto lost = current != nullptr && !m_options.replace ? plan::losses(*current, plan()) : Strings{};
    if (!lost.empty()) {
      throw Error(
          {.code = ExitCode::cannot_build,
           .id = "would-downgrade",
           .message = fmt::format("refusing to replace `{}` with an install that differs like this:", plan().name),
           .hint = "restore what is missing, or choose another --name; --replace accepts the difference",
           .details = lost});
    }
  }

  Carried carried_for(const fs::path& tree) const {
    return m_live || m_foreign ? settings_to_carry(m_context, m_proposal, m_live ? &m_live->record : nullptr, tree)
                               : Carried{};
  }

  // One whose checks failed will do too: the copy is checked again.
  const store::Generation* find_twin() const {
    const auto is_twin = [&](const store::Generation& each) {
      return each.record.plan.cache_key == plan().cache_key && is_intact(each, true);
    };
    if (m_options.force) {
      return nullptr;
    }
    return m_live && is_twin(*m_live) ? &*m_live : find_shelved(is_twin);
  }

  fs::path stage_binaries(store::Record& record, const fs::path& stage) {
    auto tree = stage / "tree";
    if (const auto* twin = find_twin()) {
      m_context.progress.note("build", fmt::format("not needed: {} has the same binaries", twin->label()));
      m_times.time("copy", [&] { copy_binaries(*twin, tree); });
      record.source_origin = twin->record.source_origin;
      record.source_sha256 = twin->record.source_sha256;
      record.source_commit = twin->record.source_commit;
      m_outcome = Outcome::restored;
      return tree;
    }
    fs::rename(compile(m_context, m_proposal, m_source, stage / "destdir", m_times), tree);
    record.source_origin = m_source.provenance().origin;
    record.source_sha256 = m_source.provenance().sha256;
    record.source_commit = m_source.provenance().commit;
    return tree;
  }

  void check(store::Record& record, const fs::path& tree) {
    const verify::Request request{.tree = {.path = tree, .prefix = plan().prefix, .version = plan().version},
                                  .plan = &plan(),
                                  .settings = m_proposal.profile.checks,
                                  .environment = m_proposal.environment};
    verify::Report report;
    m_times.time("verify", [&] { report = verify::run_checks(request, m_context.recipes, m_context.assets); });
    m_context.report(report.findings);
    fs::create_directories(tree / inspect::k_logs);
    os::write_file(tree / inspect::k_logs / "verify.log", report.log);
    record.checks = report.checks;
    record.status = report.ok() ? Status::checked : Status::failed;
    if (report.ok()) {
      const auto overruled = m_proposal.profile.checks.skip.empty()
                                 ? ""
                                 : "; skipped on request: " + join(m_proposal.profile.checks.skip, ", ");
      m_context.progress.note("verify",
                              counted(inspect::count_with(report.checks, inspect::CheckResult::Status::pass), "check") +
                                  " passed" + overruled);
    }
  }

  [[noreturn]] static void fail_checks(const store::Generation& generation) {
    Diagnostic failure{
        .code = ExitCode::check_failed,
        .id = "check-failed",
        .message = fmt::format("the build failed its checks, and is kept unpublished as {}", generation.label()),
        .log = (generation.path / inspect::k_logs / "verify.log").string()};
    std::string skips;
    for (const auto& result : generation.record.checks) {
      if (result.status == inspect::CheckResult::Status::fail) {
        failure.details.push_back(fmt::format("{}: {}", result.id, result.detail));
        skips += " --skip-check " + result.id;
      }
    }
    failure.hint = fmt::format("look into it with `ompiup run {} -- COMMAND`; to overrule, install again with{}",
                               generation.label(), skips);
    throw Error(failure);
  }

  store::Generation make_generation(store::Writer& writer) {
    const auto stage = writer.make_stage();
    store::Record record{.spec = m_source.resolved().spec.text, .flags = m_flags, .plan = plan()};
    const auto tree = stage_binaries(record, stage->path());
    const auto carried = carried_for(tree);
    m_context.report(carried.findings);
    assemble(m_context, record, carried, tree);
    writer.set_modes(tree);
    check(record, tree);
    if (m_foreign && record.status == Status::checked) {
      adopt(m_context, writer, *m_foreign, tree);
    }
    record.seconds = m_times.seconds();
    store::Generation generation;
    m_times.time("publish", [&] { generation = writer.shelve(tree, record); });
    if (record.status == Status::failed) {
      finish(generation, Outcome::failed);
      writer.prune(m_proposal.profile.keep, generation.number(), false);
      fail_checks(generation);
    }
    return generation;
  }

  const Context& m_context;
  const config::BuildFlags& m_flags;
  InstallOptions m_options;
  InstallResult& m_result;
  source::Source m_source;
  PhaseTimes m_times;
  Proposal m_proposal;
  std::optional<store::Generation> m_live;
  std::optional<plan::Plan> m_foreign; // of a tree at the prefix that was built by hand
  std::vector<store::Generation> m_shelved;
  Outcome m_outcome = Outcome::built;
};

} // namespace

InstallResult install(const Context& context, const config::Spec& spec, const config::BuildFlags& flags,
                      const InstallOptions& options) {
  InstallResult result{.plan = {.name = flags.name.empty() ? spec.text : flags.name, .version = spec.version}};
  try {
    Installation(context, spec, flags, options, result).run();
  } catch (const std::exception& exception) {
    result.outcome = Outcome::failed;
    result.failure = diagnose_exception(exception);
  }
  return result;
}

} // namespace ompiup::deploy
