#include "install/import.hpp"

#include "build/environment.hpp"
#include "build/preflight.hpp"
#include "install/carry_out.hpp"
#include "modules/generated_files.hpp"
#include "os/files.hpp"
#include "os/hash.hpp"
#include "os/scratch.hpp"
#include "plan/imported.hpp"
#include "site/module_system.hpp"
#include "transfer/host_fit.hpp"
#include "verify/verify.hpp"

namespace ompiup::install {
namespace {

void require_sum(const fs::path& archive, const std::string& expected) {
  if (const auto actual = expected.empty() ? "" : os::hash_file(archive); actual != to_lower(expected)) {
    throw Error(ExitCode::no_source, "checksum-mismatch",
                fmt::format("`{}` has the sha256 {}, not {}", archive, actual, expected),
                "copy it again, or compare with the sum that `export` printed");
  }
}

// Throws the first error, unless the check is overruled.
void require_fit(const Context& context, Findings findings, bool is_overruled) {
  for (auto& finding : findings) {
    if (is_overruled) {
      finding.severity = std::min(finding.severity, Severity::warning);
    } else if (finding.severity == Severity::error) {
      finding.fix += fmt::format("; --skip-check {} overrules this", k_host_check);
      throw Error(blockers_in({finding}).front());
    }
  }
  context.report(findings);
}

// The profile's modules replace those of the build. Those are dropped if this site has none of their names.
os::Environment load_site_modules(const Context& context, const profile::Profile& profile, plan::Modules& modules) {
  const site::ModuleSystem system(context.assets);
  if (!profile.load_modules.empty()) {
    modules.load = profile.load_modules;
    return system.load(context.environment, modules.load);
  }
  try {
    return system.load(context.environment, modules.load);
  } catch (const Error&) {
    context.progress.finding(
        {.id = "module-dropped",
         .cause = fmt::format("it was built with {} loaded, which will not load here, so its module does without",
                              join(modules.load, ", ")),
         .fix = "if it needs their like, name those under `load_modules` in the profile"});
    modules.load.clear();
    return context.environment;
  }
}

store::Record take_record(const fs::path& archive, const fs::path& tree) {
  try {
    return store::Record::read(tree);
  } catch (const Error& error) {
    throw Error(ExitCode::no_source, "bad-archive",
                fmt::format("the record in `{}` cannot be read: {}", archive, error.what()),
                "export it again, with an ompiup that is no newer than this one");
  }
}

void import_tree(const Context& context, const fs::path& archive, profile::BuildFlags flags,
                 const InstallOptions& options, InstallResult& result) {
  const bool skips_host_check = std::erase(flags.skip_checks, k_host_check) > 0;
  const auto index = transfer::read_index(archive);
  require_sum(archive, std::exchange(flags.sha256, ""));
  const Request request{.flags = flags};
  PlannedInstall planned{
      .flags = flags, .asked_prefix = request.prefix(), .profile = request.profile(context, index.version)};
  verify::validate_check_ids(planned.profile.checks.skip);
  const auto name = flags.name.empty() ? index.name : flags.name;
  profile::validate_name(name);
  const plan::Target target{.name = name,
                            .prefix = prefix_of(name, planned.asked_prefix, planned.profile),
                            .templates_digest = modules::templates_digest(context.assets, context.recipes.environment)};
  result.plan = {.name = name, .version = index.version, .prefix = target.prefix};
  require_fit(context, transfer::check_processor(index), skips_host_check);

  // All that can be wrong with the archive or the host shows in scratch space, before the root is touched.
  PhaseTimes times;
  const os::Scratch scratch(build::choose_scratch(planned.profile.build, context.environment, index.bytes));
  const auto tree = scratch.path() / "archive" / transfer::k_archived_tree;
  std::string digest;
  times.time("unpack", [&] { digest = transfer::unpack_tree(archive, index, tree.parent_path()); });
  context.progress.note(
      "unpack", fmt::format("Open MPI {}, {}; every sum matches", index.version.text(), format_bytes(index.bytes)));
  auto record = take_record(archive, tree);
  // Such a prefix is refused below, and would not be text in the record.
  if (!unsafe_path_character(target.prefix)) {
    times.time("relocate", [&] { transfer::place(tree, index.places, target.prefix); });
    record = take_record(archive, tree);
  }
  record.plan.build.source.identity = "export:" + digest;
  const auto loaded = load_site_modules(context, planned.profile, record.plan.modules);
  planned.imported = {.archive = archive, .plan = record.plan, .processor_features = index.processor_features};
  planned.plan = plan::plan_imported(record.plan, target, planned.profile, context.recipes);
  planned.environment = build::clean_environment(loaded, planned.plan.build, context.recipes).environment;
  planned.environment.set(planned.profile.build.environment);
  times.time("host", [&] {
    require_fit(context, transfer::check_libraries(tree, context.recipes, planned.environment), skips_host_check);
  });

  const source::Provenance provenance{
      .origin = record.source_origin, .sha256 = record.source_sha256, .commit = record.source_commit};
  const BinarySupply supply{.spec = record.spec,
                            .assess = [&](const Wishes& wishes) { return assess_import(context, planned, wishes); },
                            .restore =
                                [&](NewGeneration& next, const Restore&) {
                                  next.import_from(tree, provenance);
                                  return true;
                                }};
  decide_and_carry_out(context, planned, options, supply, times, result);
}

} // namespace

InstallResult import_archive(const Context& context, const fs::path& archive, profile::BuildFlags flags,
                             const InstallOptions& options) {
  InstallResult result{.plan = {.name = flags.name}};
  try {
    import_tree(context, archive, std::move(flags), options, result);
  } catch (const std::exception& exception) {
    result.outcome = InstallResult::Outcome::failed;
    result.failure = diagnose_exception(exception);
  }
  return result;
}

} // namespace ompiup::install
