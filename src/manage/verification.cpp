#include "manage/verification.hpp"

#include "build/environment.hpp"
#include "diagnose/explain.hpp"
#include "install/recorded_profile.hpp"
#include "os/files.hpp"
#include "store/shared_root.hpp"

namespace ompiup::manage {
namespace {

std::optional<verify::NodeRequest> node_request(const install::Context& context, const profile::Profile& profile,
                                                const VerifyOptions& options) {
  if (options.nodes == 0 && !options.all_nodes && options.partition.empty() && options.hostfile.empty()) {
    return std::nullopt;
  }
  verify::NodeRequest request{.hostfile = options.hostfile,
                              .slurm = profile.slurm,
                              .fabrics = profile.fabrics,
                              .caller = context.environment,
                              .progress = &context.progress};
  if (options.nodes > 0) {
    request.count = options.nodes;
  } else if (!options.all_nodes && options.hostfile.empty()) {
    request.count = std::max(2, profile.checks.nodes);
  }
  // The cache may be on a local disk, but the nodes see the root if they can run the install at all.
  const bool may_use_root =
      profile.slurm.directory.empty() && os::is_dir(profile.root) && os::can_write_in(profile.root / ".store");
  if (!may_use_root || os::can_write_in(profile.shared_directory())) {
    request.shared_directories.push_back(profile.shared_directory());
  }
  if (may_use_root) {
    request.shared_directories.push_back(node_check_directory(profile.root));
  }
  if (!options.partition.empty()) {
    request.slurm.partition = options.partition;
    request.slurm.partition_is_required = true;
  }
  return request;
}

verify::Report check_tree(const install::Context& context, const install::Subject& subject,
                          const VerifyOptions& options) {
  const auto& tree = subject.tree;
  const auto* plan = subject.plan();
  const auto profile =
      plan != nullptr ? install::profile_for(context, *subject.record) : context.profiles.resolve(tree.version);
  auto settings = profile.checks;
  append(settings.skip, options.skipped);
  const store::SharedModes modes(profile.root);
  verify::validate_check_ids(settings.skip);
  auto environment = install::compiling_environment(context, plan != nullptr ? *plan : plan::Plan{}, profile);
  // A packaged build often names a compiler that this host lacks, and its users override that.
  for (const auto& name : plan == nullptr ? context.recipes.environment.wrapper_compilers : Strings{}) {
    if (const auto compiler = context.environment.get(name); !compiler.empty() && environment.get(name).empty()) {
      environment.set(name, compiler);
    }
  }
  auto report = verify::run_checks({.tree = tree,
                                    .plan = plan,
                                    .settings = settings,
                                    .environment = environment,
                                    .nodes = node_request(context, profile, options)},
                                   context.recipes, context.assets);
  if (!report.ok()) {
    const diagnose::LogOrigin origin{.release = tree.version, .tree = tree.path};
    append(report.findings, diagnose::explain_text(context.recipes, context.assets, report.log, origin).known_causes());
  }
  return report;
}

} // namespace

verify::Report verify_install(const install::Context& context, const std::string& target,
                              const VerifyOptions& options) {
  const auto identity = [](const install::Subject& each) {
    return std::pair(each.tree.path, each.record ? each.record->generation : 0);
  };
  // No lock is held, so a failure counts only if the tree was not swapped or moved meanwhile.
  for (;;) {
    const auto subject = install::find_subject(context, target);
    auto report = check_tree(context, subject, options);
    if (report.ok() || identity(install::find_subject(context, target)) == identity(subject)) {
      return report;
    }
  }
}

std::vector<tree::Comparison> compare_installs(const install::Context& context, const install::Reference& first,
                                               const install::Reference& second) {
  const auto info_of = [&](const store::Generation& generation) {
    const auto& plan = generation.record.plan;
    auto environment = build::clean_environment(context.environment, plan.build, context.recipes).environment;
    modules::Usage::of(generation.tree(), generation.path, plan, context.recipes.environment).apply_to(environment);
    return tree::query_tree(generation.path, environment, std::chrono::seconds(context.profile.checks.timeout_seconds));
  };
  const auto a = install::find_generation(context, first);
  const auto b = install::find_generation(context, second);
  return tree::compare_builds(a.path, info_of(a), b.path, info_of(b), context.recipes.speed);
}

} // namespace ompiup::manage
