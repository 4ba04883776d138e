#include "install/install.hpp"

#include "install/assemble.hpp"
#include "install/foreign_tree.hpp"
#include "install/libraries.hpp"
#include "install/produce.hpp"
#include "os/files.hpp"
#include "plan/losses.hpp"
#include "store/hand_edits.hpp"
#include "store/module_links.hpp"
#include "store/prefix_rules.hpp"
#include "tree/manifest.hpp"
#include "verify/verify.hpp"

namespace ompiup::install {
namespace {

using Outcome = InstallResult::Outcome;
using Status = store::Record::Status;

// Reports the findings, and throws the first error among them.
void stop_on_blockers(const Context& context, const Findings& findings) {
  auto others = findings;
  if (const auto first = std::ranges::find(others, Severity::error, &Finding::severity); first != others.end()) {
    others.erase(first);
  }
  context.report(others);
  throw_first_blocker(findings);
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
      : m_context(context), m_request(request), m_options(options), m_result(result), m_source(request.source(context)),
        m_order{.planned = m_planned,
                .flags = request.flags,
                .force = options.force,
                .again = options.again,
                .awaits_publish = !options.publish,
                .compile_elsewhere = options.compile_elsewhere} {}

  void run() {
    settle_source();
    m_times.time("plan", [&] { m_planned = plan_install(m_context, m_source.resolved(), m_request); });
    m_result.plan = plan();
    if (!m_options.quiet) {
      m_context.progress.note("site", m_planned.site.summary(m_context.recipes));
      stop_on_blockers(m_context, plan().findings);
    }
    throw_first_blocker(plan().findings);

    const auto prefix = m_request.prefix();
    const auto vet = [&](const store::Slot& slot) { return store::check_prefix(slot, prefix, m_context.recipes.tree); };
    vet(store::settled_slot(root(), plan().name, m_context.progress, prefix)); // before a lock file is put beside it
    store::Writer writer(root(), plan().name, m_context.wait, m_context.progress, prefix);
    if (vet(writer.slot()) == store::Occupant::built_by_hand) {
      m_order.foreign = plan_of_foreign_tree(m_context, plan());
    }
    m_order.live = writer.slot().live();
    Findings unreadable;
    m_order.shelved = writer.slot().shelved_generations(unreadable);
    if (m_options.force || m_options.again || !is_settled(writer)) {
      replace(writer);
    } else if (m_result.plan.key() == plan().key()) {
      provide_libraries(m_context, m_planned, m_order.flags.plain, m_times); // in case one was deleted
    }
  }

private:
  const plan::Plan& plan() const { return m_planned.plan; }
  const fs::path& root() const { return m_context.profile.root; }

  void settle_source() {
    const auto& resolved = m_source.resolved();
    if (const auto known = with_known_version(m_context, m_request, resolved); !known.version_is_guess) {
      m_source.know_version(known.version);
    }
    if (resolved.problem || resolved.version_is_guess || resolved.identity.empty()) {
      m_times.time("fetch", [&] { m_source.fetch(); });
    }
  }

  bool is_this_plan(const store::Generation& generation) const {
    return generation.record.status == Status::checked && generation.record.plan.key() == plan().key() &&
           is_complete(generation);
  }

  // A shelved generation of this plan that has passed every check which this run asks for.
  const store::Generation* find_ready() const {
    const auto& skipped_now = m_planned.profile.checks.skip;
    const auto is_skipped_now = [&](const std::string& id) {
      return contains(skipped_now, id) || contains(skipped_now, "all");
    };
    const auto found = std::ranges::find_if(m_order.shelved, [&](const store::Generation& each) {
      const bool lacks_gate = m_planned.profile.checks.nodes > 1 && !is_skipped_now("nodes") &&
                              std::ranges::all_of(each.record.checks, verify::is_local_check, &tree::CheckResult::id);
      return is_this_plan(each) && !lacks_gate && std::ranges::all_of(each.record.skipped_checks, is_skipped_now) &&
             store::hand_made_files(each).empty();
    });
    return found == m_order.shelved.end() || m_options.force || m_options.again ? nullptr : &*found;
  }

  void note_result(const store::Generation& generation, Outcome outcome) {
    m_result = {.outcome = outcome,
                .plan = generation.record.plan,
                .generation = generation.number(),
                .live = generation.live,
                .seconds = m_times.seconds()};
  }

  // Whether there is nothing to do.
  bool is_settled(const store::Writer& writer) {
    const auto& live = m_order.live;
    const store::Generation* settled = nullptr;
    if (live && is_this_plan(*live)) {
      if (std::ranges::none_of(store::module_links(plan()),
                               [](const auto& link) { return os::is_present(link.path) && !link.is_in_place(); })) {
        store::make_module_links(plan());
      }
      settled = &*live;
    } else if (live && writer.slot().state().rejects(plan())) {
      m_context.progress.finding(
          {.id = "rolled-back",
           .severity = m_options.quiet ? Severity::notice : Severity::warning, // cron would mail it every night
           .cause = fmt::format("this plan was rolled back, so {} stays live", live->label()),
           .fix = fmt::format("to have it after all, `publish` its generation, or run `ompiup rebuild {} --force`",
                              plan().name)});
      settled = &*live;
    } else if (!m_options.publish) {
      settled = find_ready();
    }
    if (settled != nullptr) {
      note_result(*settled, Outcome::unchanged);
    }
    return settled != nullptr;
  }

  // Stops now for what would stop the swap, or spoil it. Gives whether the site has settings of its own to carry over.
  bool vet_replacement() const {
    const auto& live = m_order.live;
    store::check_module_links(plan(), live ? &live->record.plan : nullptr);
    if (!live && !m_order.foreign) {
      return false;
    }
    if (const auto refusal = plan::downgrade(live ? live->record.plan : *m_order.foreign, plan());
        refusal && !m_options.replace) {
      stop_on_blockers(m_context, {*refusal});
    }
    if (live) {
      m_context.report(store::files_not_inherited(*live, store::hand_made_files(*live)));
    }
    auto findings = settings_to_carry(m_context, m_planned, live ? &live->record : nullptr, plan().prefix).findings;
    const bool has_own_settings = !findings.empty();
    std::erase_if(findings, [](const Finding& finding) { return finding.severity != Severity::error; });
    stop_on_blockers(m_context, findings);
    return has_own_settings;
  }

  void replace(store::Writer& writer) {
    if (m_options.quiet) {
      m_context.progress.note("begin", plan().name);
      m_context.report(plan().findings);
    }
    // A shelved generation has none of the edits that were made to the live one since.
    const auto* ready = vet_replacement() || m_order.foreign ? nullptr : find_ready();
    provide_libraries(m_context, m_planned, m_order.flags.plain, m_times);
    const auto product =
        ready != nullptr ? Product{.generation = *ready} : produce(m_context, m_order, m_source, writer, m_times);
    const auto& generation = product.generation;
    note_result(generation, product.compiled ? Outcome::built : Outcome::restored);
    const bool passed = generation.record.status == Status::checked;
    if (passed && m_options.publish) {
      m_times.time("publish", [&] { writer.publish(generation, m_planned.profile.keep); });
      m_result.live = true;
    }
    for (const auto& pruned : writer.prune(m_planned.profile.keep, generation.number(), false)) {
      m_context.progress.note("prune", pruned.label() + " is deleted, being beyond `keep`");
    }
    m_result.seconds = m_times.seconds();
    if (!passed) {
      throw failed_checks(generation);
    }
  }

  const Context& m_context;
  const Request& m_request;
  InstallOptions m_options;
  InstallResult& m_result;
  source::Source m_source;
  PhaseTimes m_times;
  PlannedInstall m_planned;
  Order m_order;
};

} // namespace

InstallResult install(const Context& context, const Request& request, const InstallOptions& options) {
  const auto& name = request.flags.name;
  InstallResult result{.plan = {.name = name.empty() ? request.spec.text : name, .version = request.spec.version}};
  try {
    Installation(context, request, options, result).run();
  } catch (const std::exception& exception) {
    result.outcome = Outcome::failed;
    result.failure = diagnose_exception(exception);
  }
  return result;
}

} // namespace ompiup::install
