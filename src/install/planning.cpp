#include "install/planning.hpp"

#include "build/environment.hpp"
#include "build/preflight.hpp"
#include "install/foreign_tree.hpp"
#include "modules/generated_files.hpp"
#include "os/files.hpp"
#include "os/hash.hpp"
#include "plan/library.hpp"
#include "plan/losses.hpp"
#include "plan/planner.hpp"
#include "store/libraries.hpp"
#include "store/module_links.hpp"
#include "store/prefix_rules.hpp"
#include "verify/verify.hpp"

namespace ompiup::install {
namespace {

std::vector<plan::Patch> read_patches(const Paths& paths) {
  std::vector<plan::Patch> patches;
  for (const auto& path : paths) {
    if (!os::is_file(path)) {
      throw Error(ExitCode::usage, "missing-patch", fmt::format("there is no patch file `{}`", path),
                  "check the path; in a profile it is relative to that file");
    }
    patches.push_back({.path = path, .sha256 = os::hash_file(path)});
  }
  return patches;
}

plan::Source planned_source(const source::Resolved& resolved) {
  plan::Source source{.identity = resolved.identity,
                      .sha256 = resolved.sha256s.empty() ? "" : resolved.sha256s.front()};
  for (const auto& location : resolved.locations) {
    // A mirror is tried under several names; the usual one stands for them all.
    if (location.kind != source::Location::Kind::mirror || location.address.ends_with(resolved.file_name)) {
      source.urls.push_back(location.shown());
    }
  }
  if (source.sha256.empty() && source.identity.starts_with("sha256:")) {
    source.sha256 = source.identity.substr(source.identity.find(':') + 1);
  }
  return source;
}

// A root may be reached by several paths, but the binaries and modules of an install name only one.
void keep_recorded_spelling(const store::Slot& slot, fs::path& prefix, fs::path& module_directory) {
  try {
    const auto live = slot.live();
    const auto adopt = [](fs::path& path, const fs::path& recorded) {
      path = os::real_path(path) == os::real_path(recorded) ? recorded : path;
    };
    if (live) {
      adopt(prefix, live->record.plan.prefix);
      adopt(module_directory, live->record.plan.modules.directory);
    }
  } catch (const Error&) { // NOLINT(bugprone-empty-catch): a damaged record is reported where it stops something
  }
}

Finding as_blocker(const Diagnostic& problem) {
  return {.id = problem.id,
          .severity = Severity::error,
          .cause = problem.message,
          .fix = problem.hint,
          .evidence = problem.details};
}

// The site is made to have each library already, so that the plan is the same before and after it is built.
void plan_libraries(PlannedInstall& planned, const std::vector<WantedLibrary>& wanted) {
  planned.libraries.clear();
  for (const auto& each : wanted) {
    const auto library = plan::plan_library(each.recipe, each.version, store::libraries_directory(planned.profile.root),
                                            planned.plan.build.features, planned.site);
    planned.profile.features[each.recipe.name].prefix = library.plan.prefix;
    planned.site.features[each.recipe.name] = {
        .found = true, .version = each.version.text(), .prefix = library.plan.prefix, .copies = {library.copy}};
    planned.libraries.push_back({each, library.plan, library.copy.plugins.value_or(Strings{})});
  }
}

} // namespace

source::Resolved with_known_version(const Context& context, const Request& request, source::Resolved resolved) {
  if (resolved.version_is_guess && !resolved.identity.empty()) {
    const auto name = request.install_name(resolved, request.profile(context, std::nullopt));
    const auto live = store::Slot(context.profile.root, name).live();
    if (live && live->record.plan.build.source.identity == resolved.identity) {
      resolved.version = live->record.plan.version;
      resolved.version_is_guess = false;
    }
  }
  return resolved;
}

void throw_first_blocker(const Findings& findings) {
  if (const auto first = std::ranges::find(findings, Severity::error, &Finding::severity); first != findings.end()) {
    throw Error({.code = ExitCode::cannot_build,
                 .id = first->id,
                 .message = first->cause,
                 .hint = first->fix,
                 .details = first->evidence});
  }
}

PlannedInstall plan_install(const Context& context, const source::Resolved& resolved, const Request& request,
                            const fs::path& sysroot) {
  PlannedInstall planned{.profile = request.profile(context, resolved.version),
                         .needs = context.recipes.tree.needs_of(resolved.version)};
  auto& profile = planned.profile;
  verify::validate_check_ids(profile.checks.skip);

  const auto name = request.install_name(resolved, profile);
  const store::Slot slot(profile.root, name);
  auto prefix = request.prefix().empty() ? slot.prefix() : request.prefix();
  keep_recorded_spelling(slot, prefix, profile.modules.directory);
  const plan::Target target{.name = name,
                            .version = resolved.version,
                            .resolved_spec = resolved.pinned_spec,
                            .development = resolved.spec.is_development(),
                            .prefix = prefix,
                            .source = planned_source(resolved),
                            .patches = read_patches(profile.patches),
                            .templates_digest = modules::templates_digest(context.assets, context.recipes.environment)};
  const auto& view = context.sites.view(profile, sysroot);
  planned.site = view.site;
  const plan::Inputs inputs{.recipes = context.recipes, .profile = profile, .site = planned.site};
  // A library follows Open MPI's other features, which the first round decides.
  const auto wanted = wanted_libraries(context, profile, request.pins);
  for (int round = 0; round < (wanted.empty() ? 1 : 2); ++round) {
    plan_libraries(planned, wanted);
    planned.plan = plan::make_plan(target, inputs);
  }
  const auto clean = build::clean_environment(view.environment, planned.plan.build, context.recipes);
  append(planned.plan.findings, resolved.findings);
  append(planned.plan.findings, clean.findings);
  planned.environment = clean.environment;
  return planned;
}

void add_host_blockers(const Context& context, PlannedInstall& planned, const source::Resolved& resolved,
                       const Request& request) {
  auto& plan = planned.plan;
  if (resolved.problem) {
    plan.findings.push_back(as_blocker(*resolved.problem));
  } else if (resolved.sha256s.empty() && resolved.spec.kind == profile::Spec::Kind::release &&
             !resolved.hint_if_missing.empty()) {
    plan.findings.push_back({.id = "unknown-version",
                             .cause = "no checksum is known for " + resolved.file_name,
                             .fix = resolved.hint_if_missing});
  }
  try {
    const store::Slot slot(planned.profile.root, plan.name, request.prefix());
    std::optional<plan::Plan> current;
    if (store::check_prefix(slot, request.prefix(), context.recipes.tree) == store::Occupant::built_by_hand) {
      current = plan_of_foreign_tree(context, plan);
      plan.findings.push_back(
          {.id = "stale-component",
           .severity = Severity::notice,
           .cause = fmt::format(
               "`{}` holds a tree that was built by hand; it is replaced whole, so none of its plug-ins stay",
               plan.prefix),
           .fix = "`ompiup rollback` brings it back"});
    }
    const auto live = slot.live();
    store::check_module_links(plan, live ? &live->record.plan : nullptr);
    for (const auto& directory : {slot.root(), plan.prefix.parent_path()}) {
      if (!os::can_write_in(directory)) {
        throw Error(ExitCode::cannot_build, "not-writable", fmt::format("cannot write in `{}`", directory),
                    "choose a directory of your own with --root or --prefix");
      }
    }
    current = live ? live->record.plan : current;
    if (const auto refusal = current ? plan::downgrade(*current, plan) : std::nullopt) {
      plan.findings.push_back(*refusal);
    }
    build::choose_scratch(planned.profile.build, context.environment, 0);
  } catch (const Error& error) {
    plan.findings.push_back(as_blocker(error.diagnostic()));
  }
}

} // namespace ompiup::install
