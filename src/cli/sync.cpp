#include "sync/sync.hpp"
#include "cli/results.hpp"
#include "manage/prune.hpp"

namespace ompiup::cli {
namespace {

std::string_view state_of(const install::InstallResult& result, install::Effect effect, bool dry_run) {
  constexpr std::array k_forecasts{"unchanged", "would install", "would rebuild", "would republish", "would fail"};
  if (dry_run) {
    return k_forecasts.at(static_cast<std::size_t>(effect));
  }
  // JSON says `restored` whenever nothing was compiled, which would mislead a reader about a change of settings.
  if (effect == install::Effect::republish && !result.failure) {
    return result.live ? "republished" : "ready";
  }
  return name_of(result.outcome);
}

Strings sync_row(const install::InstallResult& result, bool dry_run) {
  const auto decision = result.decision.value_or(install::Decision{});
  auto why = decision.reasons;
  if (const auto& failure = result.failure) {
    why = {failure->message};
    if (decision.effect == install::Effect::fail) {
      append(why, failure->details);
    }
  } else if (!dry_run && !result.live) {
    why.push_back(fmt::format("not live until `ompiup publish {}@{}`", result.plan.name, result.generation));
  }
  const std::string state(state_of(result, decision.effect, dry_run));
  return {result.plan.name, result.plan.version.text(), state, join(why, "; ")};
}

} // namespace

Action define_sync(CLI::App& verb) {
  auto options = std::make_shared<sync::SyncOptions>();
  verb.description("Install what the profile's `installs` lists, as ompiup.lock pins it");
  verb.footer("Examples:\n  ompiup sync --dry-run\n  ompiup sync --update nightly-main\n  ompiup -q sync --locked\n  "
              "ompiup sync --prune --dry-run");
  verb.add_option("NAME", options->names, "only these, by name or by spec")->type_name("");
  add_dry_run_flag(verb, options->install);
  auto* update = verb.add_flag("--update", options->lock.update, "move the lock to the newest of what floats");
  verb.add_flag("--locked", options->lock.locked, "fail if the lock would have to change")->excludes(update);
  add_install_flags(verb, options->install);
  auto prunes = std::make_shared<bool>();
  verb.add_flag("--prune", *prunes, "remove the installs that this profile made and no longer lists")
      ->excludes("NAME", "--no-publish");
  return [options, prunes](const Invocation& call) {
    auto& console = call.console;
    const bool dry_run = options->install.dry_run;
    std::set<std::string> said; // one mistake may stop every install of an entry
    const auto report = sync::sync(call.context, *options, [&](const Diagnostic& failure) {
      if (said.insert(failure.message).second) {
        console.error(failure);
      }
    });
    Results results;
    std::vector<Strings> rows{{"NAME", "VERSION", dry_run ? "FORECAST" : "OUTCOME", "WHY"}};
    bool eventful = dry_run;
    for (const auto& result : report.results) {
      results.add(result_json(result), result.failure);
      rows.push_back(sync_row(result, dry_run));
      eventful = eventful || result.outcome != install::InstallResult::Outcome::unchanged;
    }
    // cron mails whatever is printed.
    if (eventful || !console.options().quiet) {
      console.print_table(rows);
    }
    const auto pruned = *prunes ? manage::prune_unlisted(call.context, report, dry_run) : Strings{};
    if (!pruned.empty()) {
      console.print(fmt::format("{}: {}", dry_run ? "Would remove" : "Removed", join(pruned, ", ")));
    }
    auto unlisted = report.unlisted;
    std::erase_if(unlisted, [&](const std::string& name) { return contains(pruned, name); });
    if (!unlisted.empty()) {
      console.say(fmt::format("\nInstalled, but not listed in the profile: {}\n  `ompiup remove NAME` removes one, and "
                              "`ompiup sync --prune` all that this profile made",
                              join(unlisted, ", ")));
    }
    results.json()["unlisted"] = unlisted;
    results.json()["pruned"] = pruned;
    results.json()["dry_run"] = dry_run;
    return results.finish(console);
  };
}

} // namespace ompiup::cli
