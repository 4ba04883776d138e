#include "install/decide.hpp"

#include "plan/differences.hpp"
#include "plan/losses.hpp"
#include "verify/verify.hpp"

namespace ompiup::install {
namespace {

using Status = store::Record::Status;

Decision refusal(const std::vector<Diagnostic>& causes) {
  Decision decision{.action = Refuse{causes}, .effect = Effect::fail};
  for (const auto& cause : causes) {
    decision.reasons.push_back(cause.message);
  }
  return decision;
}

class Decider {
public:
  Decider(const plan::Plan& plan, const Installed& installed, const Wishes& wishes)
      : m_plan(plan), m_installed(installed), m_live(installed.live), m_wishes(wishes) {}

  Decision decide() const {
    auto causes = blockers_in(m_plan.findings);
    append(causes, m_installed.obstacles);
    if (const auto keep = nothing_to_do(); keep && causes.empty()) {
      return keeping(*keep);
    }
    const auto action = way_to_binaries();
    append(causes, m_installed.obstacles_to_change);
    if (!m_wishes.replace) {
      append(causes, unwanted_differences());
    }
    if (std::holds_alternative<Compile>(action)) {
      append(causes, m_installed.obstacles_to_compile);
    }
    if (!causes.empty()) {
      return refusal(causes);
    }
    return {.action = action, .effect = effect_of(action), .reasons = reasons_for(action)};
  }

private:
  bool wants_new_build() const { return m_wishes.force || m_wishes.rebuild; }
  bool is_same_build(const Examined& generation) const { return generation.record.plan.build.key == m_plan.build.key; }

  bool is_this_plan(const Examined& generation) const {
    return generation.record.status == Status::checked && generation.record.plan.key() == m_plan.key() &&
           generation.is_complete;
  }

  bool is_skipped(const std::string& check) const {
    return contains(m_wishes.skipped_checks, check) || contains(m_wishes.skipped_checks, "all");
  }

  bool checks_nodes() const { return m_wishes.checks_nodes && !is_skipped("nodes"); }

  // What is live is not rejected, although a rollback from another build of the same plan has listed it.
  bool was_rolled_back() const {
    if (!m_live || m_live->record.plan.key() == m_plan.key()) {
      return false;
    }
    const auto& rejected = m_installed.state.rejected;
    return contains(rejected, m_plan.key()) || (contains(rejected, m_plan.build.key) && !is_same_build(*m_live));
  }

  std::optional<Keep> nothing_to_do() const {
    if (was_rolled_back() && !m_wishes.force) {
      return Keep{.generation = m_live->number(), .was_rolled_back = true};
    }
    if (wants_new_build()) {
      return std::nullopt;
    }
    if (m_live && is_this_plan(*m_live)) {
      return Keep{.generation = m_live->number()};
    }
    if (!m_wishes.publish) {
      for (const auto& generation : m_installed.shelved) {
        const bool is_awaited = generation.number() == m_installed.state.awaiting && !has_rejected_binaries(generation);
        if (is_ready(generation) && (is_awaited || has_wanted_binaries(generation))) {
          return Keep{.generation = generation.number()};
        }
      }
    }
    return std::nullopt;
  }

  Decision keeping(const Keep& keep) const {
    Decision decision{.action = keep, .effect = Effect::none};
    if (keep.was_rolled_back) {
      decision.reasons = {"its new plan was rolled back"};
    } else if (!m_installed.missing_libraries.empty()) {
      decision.effect = Effect::rebuild;
      decision.reasons = library_reasons();
    }
    return decision;
  }

  // A generation of this plan that has passed every check which this run asks for.
  bool is_ready(const Examined& generation) const {
    const auto& record = generation.record;
    const bool lacks_node_checks =
        checks_nodes() && std::ranges::all_of(record.checks, verify::is_local_check, &tree::CheckResult::id);
    return is_this_plan(generation) && generation.has_its_binaries && generation.hand_made.empty() &&
           !lacks_node_checks &&
           std::ranges::all_of(record.skipped_checks, [&](const std::string& check) { return is_skipped(check); });
  }

  bool has_rejected_binaries(const Examined& generation) const {
    return contains(m_installed.state.rejected_binaries, generation.binaries);
  }

  // Two builds of one plan can differ, since no key covers everything. This generation has the binaries that were last
  // asked for: the live one, or else the one that awaits publishing, or else the one that was live last.
  const Examined* authority() const {
    if (m_live && is_same_build(*m_live)) {
      return &*m_live;
    }
    const auto& state = m_installed.state;
    const Examined* last_live = nullptr;
    for (const int number : state.history) {
      if (const auto* generation = acceptable(number)) {
        last_live = generation;
      }
    }
    const auto* awaiting = acceptable(state.awaiting);
    if (awaiting != nullptr && (last_live == nullptr || awaiting->number() > last_live->number())) {
      return awaiting;
    }
    return last_live != nullptr ? last_live : never_published();
  }

  const Examined* acceptable(int number) const {
    const auto found = std::ranges::find(m_installed.shelved, number, &Examined::number);
    const bool is_acceptable =
        found != m_installed.shelved.end() && is_same_build(*found) && !has_rejected_binaries(*found);
    return is_acceptable ? &*found : nullptr;
  }

  // The newest generation, if its run was killed before the swap, or if this run overrules each check that it failed.
  const Examined* never_published() const {
    const auto* newest = m_installed.shelved.empty() ? nullptr : acceptable(m_installed.shelved.front().number());
    const bool was_live = newest != nullptr && newest->number() == m_installed.state.outgoing;
    return newest != nullptr && !was_live && !fails_wanted_check(*newest) ? newest : nullptr;
  }

  bool fails_wanted_check(const Examined& generation) const {
    return std::ranges::any_of(generation.record.checks, [&](const tree::CheckResult& check) {
      const bool is_overruled = is_skipped(check.id) || (!verify::is_local_check(check.id) && !checks_nodes());
      return check.status == tree::CheckResult::Status::fail && !is_overruled;
    });
  }

  bool has_wanted_binaries(const Examined& generation) const {
    const auto* wanted = authority();
    return wanted != nullptr && is_same_build(generation) && generation.has_its_binaries &&
           generation.binaries == wanted->binaries && !fails_wanted_check(generation);
  }

  // Whether the last try at this build failed a check. Only the live binaries stay trusted then, since with those the
  // fault is in the settings.
  bool failed_last_time() const {
    const auto& shelved = m_installed.shelved;
    if (shelved.empty() || (m_live && m_live->number() > shelved.front().number())) {
      return false;
    }
    return is_same_build(shelved.front()) && fails_wanted_check(shelved.front());
  }

  // A shelved generation has none of the edits that were made to the live one since, and may have some that were
  // undone.
  bool can_go_live_as_it_is(const Examined& generation) const {
    const auto& record = generation.record;
    const bool has_carried =
        !record.carried_files.empty() || std::ranges::any_of(record.plan.mca, &plan::Parameter::carried);
    return is_ready(generation) && has_wanted_binaries(generation) && !has_carried && !m_installed.has_own_settings &&
           !m_installed.built_by_hand;
  }

  // The cache holds the last build of a plan on one host, which need not be the one that is wanted.
  bool may_restore() const {
    const auto& cached = m_installed.cached;
    if (!cached || failed_last_time() || m_installed.state.rejects(m_plan)) {
      return false;
    }
    const auto* wanted = authority();
    if (wanted == nullptr || wanted->record.cache_entry == cached->file.filename()) {
      return true;
    }
    const bool has_later_build = std::ranges::any_of(m_installed.shelved, [&](const Examined& each) {
      return is_same_build(each) && each.binaries != wanted->binaries && each.built >= wanted->built;
    });
    const bool is_other_build_of_this_host = wanted->record.cache_entry.starts_with(cached->key);
    return !has_later_build && !is_other_build_of_this_host && cached->stored >= wanted->built;
  }

  Action way_to_binaries() const {
    if (!wants_new_build()) {
      for (const auto& generation : m_installed.shelved) {
        if (can_go_live_as_it_is(generation)) {
          return PublishShelved{generation.number()};
        }
      }
    }
    const auto& archive = m_installed.archive;
    if (m_wishes.force || !m_wishes.reuse) {
      return archive.empty() ? Action(Compile{.reuses_objects = false}) : Restore{archive};
    }
    if (!m_wishes.rebuild) {
      if (m_live && has_wanted_binaries(*m_live)) {
        return ApplySettings{m_live->number()};
      }
      for (const auto& generation : m_installed.shelved) {
        if (has_wanted_binaries(generation) && !failed_last_time()) {
          return ApplySettings{generation.number()};
        }
      }
    }
    if (!archive.empty()) {
      return Restore{archive};
    }
    if (may_restore()) {
      return Restore{m_installed.cached->file};
    }
    return Compile{.reuses_objects = !failed_last_time() && !m_installed.state.rejects(m_plan)};
  }

  // What `--replace` accepts.
  std::vector<Diagnostic> unwanted_differences() const {
    if (!m_live && !m_installed.built_by_hand) {
      return {};
    }
    const auto& current = m_live ? m_live->record.plan : *m_installed.built_by_hand;
    if (const auto loss = plan::downgrade(current, m_plan)) {
      return blockers_in({*loss});
    }
    if (!m_wishes.rebuild || current.build.key == m_plan.build.key) {
      return {};
    }
    if (m_plan.build.source.is_local && !current.build.source.has_same_code(m_plan.build.source)) {
      return {{.code = ExitCode::cannot_build,
               .id = "source-changed",
               .message = fmt::format("`{}` no longer holds the source that `{}` was built from", m_plan.resolved_spec,
                                      m_plan.name),
               .hint = "put that source back; --replace builds what is there now"}};
    }
    if (const auto unread = plan::unread_profile(current, m_plan)) {
      return {{.code = ExitCode::cannot_build,
               .id = "would-downgrade",
               .message =
                   fmt::format("`{}` was built with {}, and would differ without that profile", m_plan.name, *unread),
               .hint = "name it with --profile; --replace accepts the difference",
               .details = plan::differences(current, m_plan)}};
    }
    return {};
  }

  Effect effect_of(const Action& action) const {
    if (!m_live) {
      return Effect::install;
    }
    const bool gets_new_binaries = std::holds_alternative<Compile>(action) || std::holds_alternative<Restore>(action);
    const bool is_repair = m_live->record.plan.key() == m_plan.key();
    return gets_new_binaries || is_repair ? Effect::rebuild : Effect::republish;
  }

  Strings library_reasons() const {
    Strings reasons;
    for (const auto& name : m_installed.missing_libraries) {
      reasons.push_back(fmt::format("the library {} has to be built", name));
    }
    return reasons;
  }

  Strings reasons_to_change() const {
    if (!m_live) {
      return {m_installed.built_by_hand ? "the tree at its prefix was built by hand" : "it is not installed"};
    }
    auto reasons = plan::differences(m_live->record.plan, m_plan);
    if (m_wishes.force) {
      reasons.emplace_back("--force was given");
    } else if (m_wishes.rebuild) {
      reasons.emplace_back("a rebuild was asked for");
    } else if (reasons.empty()) {
      reasons.emplace_back("files are missing");
    }
    return reasons;
  }

  Strings reasons_for(const Action& action) const {
    auto reasons = reasons_to_change();
    const auto* copy = std::get_if<ApplySettings>(&action);
    if (const auto* ready = std::get_if<PublishShelved>(&action)) {
      reasons.push_back(fmt::format("{}@{} is this very plan", m_plan.name, ready->generation));
    } else if (copy != nullptr && !m_installed.generation(copy->generation).live) {
      reasons.push_back(fmt::format("{}@{} has the binaries", m_plan.name, copy->generation));
    } else if (std::holds_alternative<Restore>(action)) {
      reasons.emplace_back(m_installed.archive.empty() ? "the cache has this build" : "the archive has the binaries");
    } else if (copy == nullptr && failed_last_time()) {
      reasons.emplace_back("the last build failed its checks");
    }
    append(reasons, library_reasons());
    return reasons;
  }

  const plan::Plan& m_plan;
  const Installed& m_installed;
  const std::optional<Examined>& m_live;
  const Wishes& m_wishes;
};

} // namespace

const Examined& Installed::generation(int number) const {
  if (live && live->number() == number) {
    return *live;
  }
  return *std::ranges::find(shelved, number, &Examined::number);
}

std::vector<Diagnostic> blockers_in(const Findings& findings) {
  std::vector<Diagnostic> blockers;
  for (const auto& finding : findings) {
    if (finding.severity == Severity::error) {
      blockers.push_back({.code = ExitCode::cannot_build,
                          .id = finding.id,
                          .message = finding.cause,
                          .hint = finding.fix,
                          .details = finding.evidence});
    }
  }
  return blockers;
}

Decision decide(const plan::Plan& plan, const Installed& installed, const Wishes& wishes) {
  return Decider(plan, installed, wishes).decide();
}

} // namespace ompiup::install
