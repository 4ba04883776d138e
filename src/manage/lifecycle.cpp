#include "manage/lifecycle.hpp"

#include "cache/archive_store.hpp"
#include "install/lookup.hpp"
#include "install/selection.hpp"
#include "os/files.hpp"
#include "source/claims.hpp"
#include "store/default_module.hpp"
#include "store/writer.hpp"

namespace ompiup::manage {
namespace {

store::Writer open_install(const install::Context& context, const std::string& name) {
  store::require_changeable(install::find_slot(context, name));
  return {context.profile.root, name, context.wait, context.progress};
}

// Otherwise the cache would bring the binaries that were left back, even after `remove`.
void forget_cached_build(const install::Context& context, const store::Generation& left,
                         const store::Generation& live) {
  if (const auto& entry = left.record.cache_entry; !entry.empty() && entry != live.record.cache_entry) {
    cache::ArchiveStore::of_binaries(context.profile, context.progress).discard(entry);
  }
}

} // namespace

store::Generation publish(const install::Context& context, const install::Reference& reference) {
  if (!reference.generation) {
    throw Error(ExitCode::usage, "bad-name", "say which generation to publish",
                fmt::format("write `{0}@N`; `ompiup show {0}` lists them", reference.name));
  }
  auto writer = open_install(context, reference.name);
  const auto generation = writer.slot().generation(*reference.generation);
  if (generation.record.status == store::Record::Status::failed) {
    throw Error(ExitCode::check_failed, "check-failed",
                fmt::format("{} failed its checks, so it cannot be published", generation.label()),
                "to overrule a check, install again with --skip-check ID; that compiles nothing");
  }
  if (!generation.live) {
    const auto left = writer.slot().live();
    writer.publish(generation);
    if (left && left->record.plan.build.key == generation.record.plan.build.key) {
      forget_cached_build(context, *left, generation);
    }
  }
  return writer.slot().generation(generation.number());
}

store::Generation roll_back(const install::Context& context, const std::string& name) {
  auto writer = open_install(context, name);
  const auto rejected = writer.slot().live();
  auto live = writer.roll_back();
  forget_cached_build(context, rejected.value(), live);
  return live;
}

store::Generation make_default(const install::Context& context, const std::string& name) {
  const auto writer = open_install(context, name);
  auto live = install::find_generation(context, {.name = name});
  store::make_default(context.profile.root, live.record.plan.modules);
  context.report(store::hidden_default(live.record.plan.modules));
  const auto wanted = install::profile_defaults(context);
  if (!wanted.empty() && std::ranges::find(wanted, live.path, &store::Generation::path) == wanted.end()) {
    context.progress.finding({.id = "default-overruled",
                              .cause = fmt::format("{} makes `{}` the default again at the next install or sync",
                                                   context.profile.default_origin, context.profile.default_install),
                              .fix = "change `default` there"});
  }
  return live;
}

bool remove_install(const install::Context& context, const std::string& name,
                    const std::function<bool(const store::Slot&)>& may_remove) {
  // A removal that was cut short is finished by the mere look at it, and that is all that was asked for.
  const bool under_way = os::is_present(store::Slot(context.profile.root, name).removal_file());
  auto writer = under_way ? store::Writer(context.profile.root, name, context.wait, context.progress)
                          : open_install(context, name);
  if (may_remove && !may_remove(writer.slot())) {
    return false;
  }
  const auto live = writer.slot().live();
  const bool was_default = live && store::is_default(live->record.plan.modules);
  writer.remove();
  source::claim_downloads(context.profile.cache, writer.slot().home(), {});
  if (was_default && !store::installed_names(context.profile.root).empty()) {
    context.progress.finding(
        {.id = "no-default",
         .cause = fmt::format("`{}` was the default module, so `module load` now picks the highest version", name),
         .fix = "choose one with `ompiup default NAME`"});
  }
  return true;
}

} // namespace ompiup::manage
