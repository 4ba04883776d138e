#include "sync/sync.hpp"
#include "cli/results.hpp"

namespace ompiup::cli {
namespace {

Strings sync_row(const sync::SyncItem& item, bool dry_run) {
  constexpr std::array k_forecasts{"unchanged", "would install", "would rebuild", "would republish", "would fail"};
  const auto& [forecast, result] = item;
  auto why = forecast.reasons;
  if (result.failure) {
    why = {result.failure->message};
    append(why, result.failure->id == "would-downgrade" ? result.failure->details : Strings{});
  }
  if (!result.failure && !dry_run && !result.live) {
    why.push_back(fmt::format("not live until `ompiup publish {}@{}`", result.plan.name, result.generation));
  }
  return {result.plan.name, result.plan.version.text(),
          dry_run ? k_forecasts.at(static_cast<std::size_t>(forecast.action)) : std::string(name_of(result.outcome)),
          join(why, "; ")};
}

Json sync_json(const sync::SyncItem& item, bool dry_run) {
  constexpr std::array k_actions{"none", "install", "rebuild", "republish", "fail"};
  // After a dry run, the outcome is the one that is to be expected.
  constexpr std::array k_expected{"unchanged", "built", "built", "restored", "failed"};
  const auto action = static_cast<std::size_t>(item.forecast.action);
  auto json = result_json(item.result);
  json["action"] = k_actions.at(action);
  json["reasons"] = item.forecast.reasons;
  if (dry_run) {
    json["outcome"] = k_expected.at(action);
  }
  return json;
}

} // namespace

Action define_sync(CLI::App& verb) {
  auto options = std::make_shared<sync::SyncOptions>();
  verb.description("Install what the profile's `installs` lists, as ompiup.lock pins it");
  verb.footer("Examples:\n  ompiup sync --dry-run\n  ompiup sync --update nightly-main\n  ompiup -q sync --locked");
  verb.add_option("NAME", options->names, "only these, by name or by spec")->type_name("");
  verb.add_flag("--dry-run", options->dry_run, "say what would be done and why, and change nothing");
  auto* update = verb.add_flag("--update", options->lock.update, "move the lock to the newest of what floats");
  verb.add_flag("--locked", options->lock.locked, "fail if the lock would have to change")->excludes(update);
  add_install_flags(verb, options->install);
  return [options](const Invocation& call) {
    auto& console = call.console;
    std::set<std::string> said; // one mistake may stop every install of an entry
    const auto report = sync::sync(call.context, *options, [&](const Diagnostic& failure) {
      if (said.insert(failure.message).second) {
        console.error(failure);
      }
    });
    Results results;
    std::vector<Strings> rows{{"NAME", "VERSION", options->dry_run ? "FORECAST" : "OUTCOME", "WHY"}};
    bool eventful = options->dry_run;
    for (const auto& item : report.items) {
      results.add(sync_json(item, options->dry_run), item.result.failure);
      rows.push_back(sync_row(item, options->dry_run));
      eventful = eventful || item.result.outcome != install::InstallResult::Outcome::unchanged;
    }
    // cron mails whatever is printed.
    if (eventful || !console.options().quiet) {
      console.print_table(rows);
    }
    if (!report.unlisted.empty()) {
      console.say(fmt::format("\nInstalled, but not listed in the profile: {}\n  `ompiup remove NAME` removes one",
                              join(report.unlisted, ", ")));
    }
    results.json()["unlisted"] = report.unlisted;
    results.json()["dry_run"] = options->dry_run;
    return results.finish(console);
  };
}

} // namespace ompiup::cli
