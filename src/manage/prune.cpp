#include "manage/prune.hpp"

#include "install/selection.hpp"
#include "manage/lifecycle.hpp"
#include "os/files.hpp"

namespace ompiup::manage {
namespace {

// Removing a name takes all its generations, so each of them must be this profile's.
bool was_made_by(const fs::path& profile_file, const store::Slot& slot) {
  const auto contents = slot.contents();
  const auto is_own = [&](const store::Generation& generation) {
    auto files = generation.record.plan.profiles;
    std::erase_if(files, [](const std::string& file) { return !file.starts_with('/'); });
    return generation.record.flags.listed && !files.empty() &&
           os::real_path(files.back()) == os::real_path(profile_file);
  };
  return contents.unreadable.empty() && std::ranges::all_of(contents.generations(), is_own);
}

} // namespace

Strings prune_unlisted(const install::Context& context, const sync::SyncReport& report, bool dry_run) {
  if (std::ranges::any_of(report.results, [](const auto& result) { return result.failure.has_value(); })) {
    context.progress.finding({.id = "not-pruned",
                              .cause = "nothing is pruned, since an install failed",
                              .fix = "mend that, and sync again"});
    return {};
  }
  const auto& wanted_default = context.profile.default_install;
  const bool default_is_listed = std::ranges::any_of(report.results, [&](const install::InstallResult& result) {
    return install::stands_for(wanted_default, result.plan, result.plan.resolved_spec);
  });
  Strings spared;
  for (const auto& live : install::profile_defaults(context)) {
    if (!default_is_listed || live.record.plan.name == wanted_default) {
      spared.push_back(live.record.plan.name);
    }
  }
  const auto is_prunable = [&](const store::Slot& slot) {
    return !contains(spared, slot.name()) && was_made_by(context.profiles.own_file(), slot);
  };
  Strings pruned;
  for (const auto& name : report.unlisted) {
    try {
      // The second look is under the name's lock, since someone may have installed over it meanwhile.
      if (is_prunable(store::Slot(context.profile.root, name)) &&
          (dry_run || remove_install(context, name, is_prunable))) {
        pruned.push_back(name);
      }
    } catch (const Error& error) {
      context.progress.finding(store::as_warning(error));
    }
  }
  return pruned;
}

} // namespace ompiup::manage
