#include "install/older_revisions.hpp"

#include "install/cached_build.hpp"
#include "plan/differences.hpp"
#include "plan/keys.hpp"
#include "store/slot.hpp"

namespace ompiup::install {
namespace {

Strings rolled_back_keys(const fs::path& root, const std::string& name) {
  try {
    return store::Slot(root, name).state().rejected;
  } catch (const Error&) {
    return {};
  }
}

PlannedInstall with_word_of_changes(PlannedInstall older, const plan::Plan& newest) {
  auto& plan = older.plan;
  plan.findings.push_back(
      {.id = "newer-recipes",
       .cause = fmt::format("`{}` was built before ompiup learnt of these changes, and stays without them", plan.name),
       .fix = fmt::format("`ompiup rebuild {}` makes them", plan.name),
       .evidence = plan::differences(plan, newest)});
  return older;
}

std::optional<PlannedInstall> as_installed(const plan::Plan& newest, const std::vector<plan::Plan>& currents,
                                           const PlanByRevision& plan_by) {
  for (const auto& current : currents) {
    if (current.revision >= newest.revision || current.key() == newest.key()) {
      continue;
    }
    const auto older = plan_by(current.revision);
    const bool is_that_build =
        current.build.key == older.plan.build.key || current.build.key == plan::build_key_without_inputs(older.plan);
    if (is_that_build && older.plan.key() != newest.key()) {
      return with_word_of_changes(older, newest);
    }
  }
  return std::nullopt;
}

// What was rejected is known by the key that the older rules gave it.
std::optional<PlannedInstall> as_rolled_back(const fs::path& root, const plan::Plan& newest,
                                             const PlanByRevision& plan_by) {
  const auto rejected = rolled_back_keys(root, newest.name);
  if (rejected.empty()) {
    return std::nullopt;
  }
  for (int revision = 1; revision < newest.revision; ++revision) {
    auto older = plan_by(revision);
    if (contains(rejected, older.plan.build.key) || contains(rejected, plan::build_key_without_inputs(older.plan))) {
      return older;
    }
  }
  return std::nullopt;
}

// A CI job often has the cache of its last run, but not the root.
std::optional<PlannedInstall> as_cached(const Context& context, const PlannedInstall& newest,
                                        const PlanByRevision& plan_by) {
  CachedBuild newest_build(context, newest);
  if (!newest.host || newest_build.has_entry()) {
    return std::nullopt;
  }
  for (int revision = newest.plan.revision - 1; revision >= 1; --revision) {
    const auto older = plan_by(revision);
    if (older.plan.build.key != newest.plan.build.key && CachedBuild(context, older).find() && !newest_build.find()) {
      return with_word_of_changes(older, newest.plan);
    }
  }
  return std::nullopt;
}

} // namespace

std::optional<PlannedInstall> plan_from_before_upgrade(const Context& context, const PlannedInstall& newest,
                                                       const std::vector<plan::Plan>& currents,
                                                       const PlanByRevision& plan_by) {
  if (currents.empty()) {
    return as_cached(context, newest, plan_by);
  }
  if (auto older = as_installed(newest.plan, currents, plan_by)) {
    return older;
  }
  if (currents.front().build.key == newest.plan.build.key) {
    return std::nullopt;
  }
  return as_rolled_back(context.profile.root, newest.plan, plan_by);
}

} // namespace ompiup::install
