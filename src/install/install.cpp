#include "install/install.hpp"

#include "install/carry_out.hpp"

namespace ompiup::install {
namespace {

PlannedInstall plan_for_source(const Context& context, Request request, const InstallOptions& options,
                               source::Source& source, PhaseTimes& times) {
  auto resolved = with_known_version(context, request, source.resolved());
  if (!resolved.version_is_guess) {
    source.know_version(resolved.version);
  }
  if (!options.dry_run && (resolved.problem || resolved.version_is_guess || resolved.identity.empty())) {
    times.time("fetch", [&] { source.fetch(); });
    resolved = source.resolved();
  }
  request.wants_new_build = options.force || options.rebuild;
  PlannedInstall planned;
  times.time("plan", [&] { planned = plan_install(context, resolved, request); });
  return planned;
}

void install_from_source(const Context& context, const Request& request, const InstallOptions& options,
                         InstallResult& result) {
  auto source = request.source(context);
  PhaseTimes times;
  const auto planned = plan_for_source(context, request, options, source, times);
  if (!options.quiet) {
    context.progress.note("site", planned.site.summary(context.recipes));
  }
  // Each assessment looks at the cache afresh, since the last one follows a wait for the lock.
  std::optional<CachedBuild> cache;
  const BinarySupply supply{
      .spec = source.resolved().spec.text,
      .assess =
          [&](const Wishes& wishes) {
            return assess(context, planned, wishes, cache.emplace(context, planned), !options.on_slurm);
          },
      .restore = [&](NewGeneration& next, const Restore& action) { return next.restore(cache.value(), action.entry); },
      .compile =
          [&](NewGeneration& next, const Compile& action) {
            next.compile(source, cache.value(), action.reuses_objects, options.compile_elsewhere);
          }};
  decide_and_carry_out(context, planned, options, supply, times, result);
}

// A source that changed while the install waited for its turn is planned for again.
void install_as_it_is_now(const Context& context, const Request& request, const InstallOptions& options,
                          InstallResult& result) {
  constexpr int k_most_tries = 3;
  for (int tries = 1;; ++tries) {
    try {
      install_from_source(context, request, options, result);
      return;
    } catch (const source::ChangedSincePlanned& change) {
      if (tries == k_most_tries) {
        throw;
      }
      context.progress.note("source", fmt::format("{}, so it is planned again", change.what()));
    }
  }
}

} // namespace

Assessment foresee(const Context& context, const PlannedInstall& planned, const InstallOptions& options) {
  CachedBuild cache(context, planned);
  return assess(context, planned, wishes_of(planned, options), cache, !options.on_slurm);
}

InstallResult install(const Context& context, const Request& request, const InstallOptions& options) {
  const auto& name = request.flags.name;
  InstallResult result{.plan = {.name = name.empty() ? request.spec.text : name, .version = request.spec.version}};
  try {
    install_as_it_is_now(context, request, options, result);
  } catch (const std::exception& exception) {
    result.outcome = InstallResult::Outcome::failed;
    result.failure = diagnose_exception(exception);
  }
  return result;
}

} // namespace ompiup::install
