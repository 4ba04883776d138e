#include "sync/sync.hpp"

#include "install/assemble.hpp"
#include "os/files.hpp"
#include "os/host.hpp"
#include "os/parallel.hpp"
#include "plan/differences.hpp"
#include "plan/losses.hpp"
#include "store/libraries.hpp"
#include "sync/install_all.hpp"

namespace ompiup::sync {
namespace {

using Action = Forecast::Action;

std::vector<std::optional<install::PlannedInstall>> plan_all(const install::Context& context,
                                                             std::vector<ListedInstall>& installs) {
  std::vector<std::optional<install::PlannedInstall>> plans(installs.size());
  // Reading a profile is for one thread, but each toolchain's modules and compilers can be probed beside the others'.
  std::vector<profile::Profile> profiles;
  for (auto& listed : installs) {
    listed.attempt([&] { profiles.push_back(listed.request.profile(context, listed.resolved.value().version)); });
  }
  os::for_each_index(profiles.size(), 2 * os::available_resources().processors, [&](std::size_t i) {
    try {
      context.sites.view(profiles[i]);
    } catch (const Error&) { // NOLINT(bugprone-empty-catch): it is thrown again below
    }
  });
  for (std::size_t i = 0; i < installs.size(); ++i) {
    auto& listed = installs[i];
    listed.attempt([&] {
      plans[i] = install::plan_install(
          context, install::with_known_version(context, listed.request, listed.resolved.value()), listed.request);
    });
  }
  return plans;
}

void refuse_duplicates(const std::vector<ListedInstall>& installs,
                       const std::vector<std::optional<install::PlannedInstall>>& plans) {
  std::map<std::string, std::string> owners;
  for (std::size_t i = 0; i < installs.size(); ++i) {
    Strings claims{fmt::format("the name `{}`", installs[i].name)};
    if (const auto& planned = plans[i]) {
      const auto& modules = planned->plan.modules;
      claims.push_back(fmt::format("the prefix `{}`", planned->plan.prefix));
      append(claims,
             modules.exist() ? Strings{fmt::format("the module `{}`", modules.directory / modules.name)} : Strings{});
    }
    for (const auto& claim : installs[i].resolved ? claims : Strings{}) {
      if (const auto [owner, is_first] = owners.emplace(claim, installs[i].origin); !is_first) {
        throw Error(
            ExitCode::usage, "bad-profile",
            fmt::format("{}: this install has {}, and so has one at {}", installs[i].origin, claim, owner->second),
            "give each its own `name`, and have {name} or {toolchain} in `modules.path`");
      }
    }
  }
}

// Throws what would stop the install.
Forecast forecast(const install::Context& context, const install::PlannedInstall& planned, bool may_replace) {
  const auto& plan = planned.plan;
  install::throw_first_blocker(plan.findings);
  const store::Slot slot(context.profile.root, plan.name);
  const auto live = slot.live();
  if (!live) {
    return {Action::install, {"it is not installed"}};
  }
  const auto& installed = live->record.plan;
  auto reasons = plan::differences(installed, plan);
  if (reasons.empty()) {
    const bool whole = install::is_complete(*live) && std::ranges::all_of(planned.libraries, [](const auto& library) {
                         return os::is_dir(library.plan.prefix);
                       });
    return whole ? Forecast{Action::none} : Forecast{Action::rebuild, {"files are missing"}};
  }
  if (slot.state().rejects(plan)) {
    return {Action::none, {"its new plan was rolled back"}};
  }
  if (const auto refusal = plan::downgrade(installed, plan); refusal && !may_replace) {
    install::throw_first_blocker({*refusal});
  }
  return {installed.build.key == plan.build.key ? Action::republish : Action::rebuild, reasons};
}

Strings unlisted_names(const install::Context& context, const std::vector<ListedInstall>& installs) {
  auto names = store::installed_names(context.profile.root);
  const auto listed = names_of(installs);
  const std::set<std::string> known(listed.begin(), listed.end());
  std::erase_if(names, [&](const std::string& name) {
    return known.contains(name) || !store::has_metadata(store::Slot(context.profile.root, name).prefix());
  });
  return names;
}

} // namespace

SyncReport sync(const install::Context& context, const SyncOptions& options,
                const std::function<void(const Diagnostic&)>& on_failure) {
  std::unique_ptr<os::Lock> only_sync;
  if (!options.dry_run && context.profile.installs) {
    const auto& root = context.profile.root;
    only_sync = store::lock_in_root(root, ".sync", root.string(), context.wait, context.progress);
  }
  InstallList list(context, options.names, options.lock);
  auto& installs = list.installs();
  auto plans = plan_all(context, installs);
  refuse_duplicates(installs, plans);
  if (!options.dry_run && list.pin()) {
    plans = plan_all(context, installs); // a snapshot's version is known only now
    refuse_duplicates(installs, plans);
  }

  SyncReport report{.unlisted = unlisted_names(context, installs)};
  std::vector<install::Request> requests;
  std::vector<std::size_t> places; // of the requests among the items
  for (std::size_t i = 0; i < installs.size(); ++i) {
    auto& listed = installs[i];
    if (!listed.selected) {
      continue;
    }
    auto& item = report.items.emplace_back();
    item.result.plan = plans[i] ? plans[i].value().plan : plan::Plan{.name = listed.name};
    listed.attempt([&] { item.forecast = forecast(context, plans[i].value(), options.install.replace); });
    item.result.failure = listed.failure;
    if (listed.failure) {
      on_failure(*listed.failure);
    } else if (!options.dry_run) {
      requests.push_back(listed.request);
      places.push_back(report.items.size() - 1);
    }
  }
  auto settings = options.install;
  settings.quiet = true;
  install_all(context, requests, settings, [&](std::size_t index, const install::InstallResult& result) {
    auto& kept = report.items[places[index]].result;
    const auto name = kept.plan.name;
    kept = result;
    kept.plan.name = name;
    if (auto failure = result.failure) {
      failure->message = fmt::format("{}: {}", name, failure->message);
      on_failure(*failure);
    }
  });
  return report;
}

} // namespace ompiup::sync
