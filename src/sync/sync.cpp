#include "sync/sync.hpp"

#include "install/selection.hpp"
#include "os/files.hpp"
#include "os/host.hpp"
#include "os/parallel.hpp"
#include "store/shared_root.hpp"
#include "store/slot.hpp"
#include "sync/install_all.hpp"

namespace ompiup::sync {
namespace {

// Where a request's result goes, and the line of the profile that it came from.
struct Place {
  std::size_t result = 0;
  std::string origin;
};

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
    if (!installs[i].resolved) {
      continue;
    }
    Strings claims{fmt::format("the name `{}`", installs[i].name)};
    if (const auto& planned = plans[i]) {
      const auto& modules = planned->plan.modules;
      claims.push_back(fmt::format("the prefix `{}`", planned->plan.prefix));
      if (modules.exist()) {
        claims.push_back(fmt::format("the module `{}`", modules.path()));
      }
    }
    for (const auto& claim : claims) {
      if (const auto [owner, is_first] = owners.emplace(claim, installs[i].origin); !is_first) {
        throw Error(
            ExitCode::usage, "bad-profile",
            fmt::format("{}: this install has {}, and so has one at {}", installs[i].origin, claim, owner->second),
            "give each its own `name`, and have {name} or {toolchain} in `modules.path`");
      }
    }
  }
}

// The first of two such installs would stop the second, after both were foretold to work.
void refuse_nested(const std::vector<ListedInstall>& installs,
                   const std::vector<std::optional<install::PlannedInstall>>& plans) {
  std::map<fs::path, std::string> owners;
  for (std::size_t i = 0; i < installs.size(); ++i) {
    if (const auto& planned = plans[i]) {
      owners[planned->plan.prefix] = installs[i].origin;
      if (planned->plan.modules.tcl) {
        owners[planned->plan.modules.path()] = installs[i].origin;
      }
    }
  }
  for (const auto& [path, origin] : owners) {
    for (auto above = path.parent_path(); above.has_parent_path(); above = above.parent_path()) {
      if (owners.contains(above)) {
        throw Error(
            ExitCode::usage, "bad-profile",
            fmt::format("{}: `{}` is inside `{}`, which the install at {} has", origin, path, above, owners.at(above)),
            "give each install a prefix and a module of its own");
      }
    }
  }
}

// A pin holds a commit and not its repository, so only the install shows that the profile has moved to a fork since.
void warn_of_stale_pin(const install::Context& context, const ListedInstall& listed, const plan::Plan& plan) {
  const auto& request = listed.request;
  if (request.spec.kind != profile::Spec::Kind::git) {
    return;
  }
  const auto live = store::Slot(context.profile.root, plan.name).live();
  if (!live || live->record.plan.resolved_spec != plan.resolved_spec) {
    return;
  }
  const auto& built_from = live->record.plan.build.source.urls;
  if (built_from == plan.build.source.urls) {
    return;
  }
  auto unpinned = request;
  unpinned.pins.clear();
  const auto tip = unpinned.source(context).resolved();
  if (tip.problem || !plan.resolved_spec.starts_with(tip.pinned_spec)) {
    context.progress.finding({.id = "stale-pin",
                              .severity = context.profile.sources.offline ? Severity::notice : Severity::warning,
                              .cause = fmt::format("{}: `{}` is pinned to {} of `{}`, but `sources.git` is now `{}`",
                                                   listed.origin, request.spec.text, plan.resolved_spec,
                                                   join(built_from, ", "), join(plan.build.source.urls, ", ")),
                              .fix = fmt::format("`ompiup sync --update {}` moves the pin", plan.name)});
  }
}

void require_known_default(const install::Context& context, const std::vector<ListedInstall>& installs,
                           const std::vector<std::optional<install::PlannedInstall>>& plans) {
  const auto& wanted = context.profile.default_install;
  for (std::size_t i = 0; i < installs.size(); ++i) {
    // An entry that could not be planned may be the one.
    if (const auto& planned = plans[i];
        !planned || install::stands_for(wanted, planned->plan, installs[i].request.spec.text)) {
      return;
    }
  }
  if (!wanted.empty() && install::profile_defaults(context).empty()) {
    throw Error(
        ExitCode::usage, "bad-profile",
        fmt::format("{}: the default `{}` is neither listed nor installed", context.profile.default_origin, wanted),
        suggest(wanted, names_of(installs), "name one of " + join(names_of(installs), ", ")));
  }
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
  if (!options.install.dry_run && context.profile.installs) {
    const auto& root = context.profile.root;
    only_sync = store::lock_in_root(root, ".sync", root.string(), context.wait, context.progress);
  }
  InstallList list(context, options.names, options.lock);
  auto& installs = list.installs();
  auto plans = plan_all(context, installs);
  refuse_duplicates(installs, plans);
  refuse_nested(installs, plans);
  require_known_default(context, installs, plans);
  if (!options.install.dry_run && list.pin()) {
    plans = plan_all(context, installs); // a snapshot's version is known only now
    refuse_duplicates(installs, plans);
    refuse_nested(installs, plans);
  }

  SyncReport report{.unlisted = unlisted_names(context, installs)};
  std::vector<install::Request> requests;
  std::vector<Place> places;
  for (std::size_t i = 0; i < installs.size(); ++i) {
    auto& listed = installs[i];
    if (!listed.selected) {
      continue;
    }
    listed.attempt([&] { warn_of_stale_pin(context, listed, plans[i].value().plan); });
    report.results.push_back(
        {.plan = plans[i] ? plans[i].value().plan : plan::Plan{.name = listed.name}, .failure = listed.failure});
    if (listed.failure) {
      on_failure(*listed.failure);
    } else {
      requests.push_back(listed.request);
      places.push_back({.result = report.results.size() - 1, .origin = listed.origin});
    }
  }
  auto settings = options.install;
  settings.quiet = true;
  install_all(context, requests, settings, [&](std::size_t index, const install::InstallResult& result) {
    auto& kept = report.results[places[index].result];
    const auto name = kept.plan.name;
    kept = result;
    kept.plan.name = name;
    if (!kept.failure) {
      return;
    }
    // A refusal is mended in the profile, so it names the entry's line.
    auto failure = *kept.failure;
    if (result.decision && result.decision->effect == install::Effect::fail) {
      failure.message = fmt::format("{}: {}", places[index].origin, failure.message);
      kept.failure = failure;
    } else {
      failure.message = fmt::format("{}: {}", name, failure.message);
    }
    on_failure(failure);
  });
  return report;
}

} // namespace ompiup::sync
