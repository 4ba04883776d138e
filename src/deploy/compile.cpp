#include "deploy/compile.hpp"

#include "build/builder.hpp"
#include "build/preflight.hpp"
#include "inspect/manifest.hpp"
#include "os/scratch.hpp"

namespace ompiup::deploy {
namespace {

void sweep_scratch(const fs::path& parent) {
  for (const auto& abandoned : os::abandoned_scratch(parent)) {
    boost::system::error_code still_busy; // a killed run's compilers may not have noticed yet
    fs::remove_all(abandoned, still_busy);
  }
}

fs::path make_log_directory(const Proposal& proposal) {
  const auto name =
      fmt::format("{}-{}-{}", proposal.plan.name, os::utc_time(std::time(nullptr), "%Y%m%dT%H%M%S"), getpid());
  auto directory = logs_directory(proposal.profile.cache) / name;
  fs::create_directories(directory);
  return directory;
}

} // namespace

int jobs_for(const config::Profile& profile) {
  return profile.build.jobs > 0 ? profile.build.jobs : build::job_count(os::available_resources());
}

fs::path logs_directory(const fs::path& cache) { return cache / "logs-v1"; }

fs::path compile(const Context& context, const Proposal& proposal, source::Source& source, const fs::path& stage,
                 bool plain, PhaseTimes& times) {
  constexpr std::uint64_t k_megabyte = 1'000'000;
  constexpr int k_spare_jobs = 1; // keeps the processors busy while a job waits
  const auto& plan = proposal.plan;
  const auto needs = context.recipes.tree.needs_of(plan.version);
  build::require_tools(needs.tools, proposal.environment);
  build::require_tools(plan.patches.empty() ? Strings{} : Strings{"patch"}, proposal.environment);
  build::require_space(stage, static_cast<std::uint64_t>(needs.installed_megabytes) * k_megabyte);
  for (const auto& parent : proposal.profile.build.directory.empty() ? os::scratch_candidates(context.environment)
                                                                     : Paths{proposal.profile.build.directory}) {
    sweep_scratch(parent);
  }
  const os::Scratch scratch(build::choose_scratch(proposal.profile.build, context.environment,
                                                  static_cast<std::uint64_t>(needs.scratch_megabytes) * k_megabyte));
  auto environment = proposal.environment;
  environment.set("TMPDIR", scratch.path().string());
  times.time("preflight", [&] { build::try_toolchain(plan, context.recipes, environment, scratch.path()); });

  source::SourceTree sources;
  times.time("fetch", [&] { source.fetch(); });
  times.time("unpack", [&] { sources = source.unpack(scratch.path()); });

  const auto logs = make_log_directory(proposal);
  const build::Builder builder(
      plan, context.recipes,
      {.source = sources.directory, .logs = logs, .environment = environment, .progress = context.progress},
      jobs_for(proposal.profile) + (plain || proposal.profile.build.jobs > 0 ? 0 : k_spare_jobs));
  fs::path tree;
  times.time("prepare", [&] { builder.prepare(sources.from_git); });
  times.time("configure", [&] { builder.configure(); });
  if (!plain) {
    builder.speed_up(context.assets);
  }
  times.time("build", [&] { builder.make(); });
  times.time("install", [&] { tree = builder.install(stage); });
  os::copy_tree(logs, tree / inspect::k_logs);
  os::remove_tree(logs);
  return tree;
}

} // namespace ompiup::deploy
