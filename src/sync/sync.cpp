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

std::vector<std::optional<install::Proposal>> propose_all(const install::Context& context,
                                                          std::vector<Member>& members) {
  std::vector<std::optional<install::Proposal>> proposals(members.size());
  // Reading a profile is for one thread, but each toolchain's modules and compilers can be probed beside the others'.
  std::vector<profile::Profile> profiles;
  for (auto& member : members) {
    member.attempt([&] { profiles.push_back(member.request.profile(context, member.resolved.value().version)); });
  }
  os::for_each_index(profiles.size(), 2 * os::available_resources().processors, [&](std::size_t i) {
    try {
      context.sites.view(profiles[i]);
    } catch (const Error&) { // NOLINT(bugprone-empty-catch): it is thrown again below
    }
  });
  for (std::size_t i = 0; i < members.size(); ++i) {
    auto& member = members[i];
    member.attempt([&] {
      proposals[i] = install::propose(
          context, install::with_known_version(context, member.request, member.resolved.value()), member.request);
    });
  }
  return proposals;
}

void refuse_twins(const std::vector<Member>& members, const std::vector<std::optional<install::Proposal>>& proposals) {
  std::map<std::string, std::string> owners;
  for (std::size_t i = 0; i < members.size(); ++i) {
    Strings claims{fmt::format("the name `{}`", members[i].name)};
    if (const auto& proposal = proposals[i]) {
      const auto& modules = proposal->plan.modules;
      claims.push_back(fmt::format("the prefix `{}`", proposal->plan.prefix));
      append(claims,
             modules.exist() ? Strings{fmt::format("the module `{}`", modules.directory / modules.name)} : Strings{});
    }
    for (const auto& claim : members[i].resolved ? claims : Strings{}) {
      if (const auto [owner, is_first] = owners.emplace(claim, members[i].origin); !is_first) {
        throw Error(
            ExitCode::usage, "bad-profile",
            fmt::format("{}: this install has {}, and so has one at {}", members[i].origin, claim, owner->second),
            "give each its own `name`, and have {name} or {toolchain} in `modules.path`");
      }
    }
  }
}

// Throws what would stop the install.
Forecast forecast(const install::Context& context, const install::Proposal& proposal, bool may_replace) {
  const auto& plan = proposal.plan;
  install::throw_first_blocker(plan.findings);
  const store::Slot slot(context.profile.root, plan.name);
  const auto live = slot.live();
  if (!live) {
    return {Action::install, {"it is not installed"}};
  }
  const auto& installed = live->record.plan;
  auto reasons = plan::differences(installed, plan);
  if (reasons.empty()) {
    const bool whole = install::is_complete(*live) && std::ranges::all_of(proposal.libraries, [](const auto& library) {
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
  return {installed.cache_key == plan.cache_key ? Action::republish : Action::rebuild, reasons};
}

Strings unlisted_names(const install::Context& context, const std::vector<Member>& members) {
  auto names = store::installed_names(context.profile.root);
  const auto listed = names_of(members);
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
  Roster roster(context, options.names, options.lock);
  auto& members = roster.members();
  auto proposals = propose_all(context, members);
  refuse_twins(members, proposals);
  if (!options.dry_run && roster.pin()) {
    proposals = propose_all(context, members); // a snapshot's version is known only now
    refuse_twins(members, proposals);
  }

  SyncReport report{.unlisted = unlisted_names(context, members)};
  std::vector<install::Request> requests;
  std::vector<std::size_t> places; // of the requests among the items
  for (std::size_t i = 0; i < members.size(); ++i) {
    auto& member = members[i];
    if (!member.selected) {
      continue;
    }
    auto& item = report.items.emplace_back();
    item.result.plan = proposals[i] ? proposals[i].value().plan : plan::Plan{.name = member.name};
    member.attempt([&] { item.forecast = forecast(context, proposals[i].value(), options.install.replace); });
    item.result.failure = member.failure;
    if (member.failure) {
      on_failure(*member.failure);
    } else if (!options.dry_run) {
      requests.push_back(member.request);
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
