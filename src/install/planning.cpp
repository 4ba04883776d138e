#include "install/planning.hpp"

#include "build/environment.hpp"
#include "cache/inputs.hpp"
#include "install/cached_build.hpp"
#include "install/foreign_tree.hpp"
#include "install/older_revisions.hpp"
#include "modules/generated_files.hpp"
#include "os/files.hpp"
#include "os/hash.hpp"
#include "plan/keys.hpp"
#include "plan/library.hpp"
#include "plan/planner.hpp"
#include "store/libraries.hpp"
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
                      .sha256 = resolved.sha256s.empty() ? "" : resolved.sha256s.front(),
                      .linked_sha256 = resolved.linked_sha256,
                      .is_local = !resolved.spec.can_be_pinned()};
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

// The plans that the name is meant to have: the live one, and the one that awaits publishing. A damaged record is
// reported where it stops something.
std::vector<plan::Plan> current_plans(const fs::path& root, const std::string& name) {
  std::vector<plan::Plan> plans;
  try {
    const store::Slot slot(root, name);
    const auto live = slot.has_unfinished_change() ? slot.contents().live : slot.live();
    if (live) {
      plans.push_back(live->record.plan);
    }
    if (slot.state().awaiting != 0) {
      plans.push_back(slot.generation(slot.state().awaiting).record.plan);
    }
  } catch (const Error&) { // NOLINT(bugprone-empty-catch)
  }
  return plans;
}

// A root may be reached by several paths, but the binaries and modules of an install name only one.
void keep_spelling(fs::path& path, const fs::path& recorded) {
  if (os::real_path(path) == os::real_path(recorded)) {
    path = recorded;
  }
}

fs::path prefix_among(const std::vector<plan::Plan>& currents, const std::string& name, const fs::path& asked_prefix,
                      profile::Profile& profile) {
  auto prefix = asked_prefix.empty() ? store::Slot(profile.root, name).prefix() : asked_prefix;
  if (!currents.empty()) {
    keep_spelling(prefix, currents.front().prefix);
    keep_spelling(profile.modules.directory, currents.front().modules.directory);
  }
  return prefix;
}

fs::path libraries_among(const std::vector<plan::Plan>& currents, const fs::path& root) {
  auto directory = store::libraries_directory(root);
  for (const auto& feature : currents.empty() ? std::vector<plan::Feature>{} : currents.front().build.features) {
    if (!feature.prefix.empty()) {
      keep_spelling(directory, feature.prefix.parent_path());
    }
  }
  return directory;
}

// The site is made to have each library already, so that the plan is the same before and after it is built.
void plan_libraries(PlannedInstall& planned, const std::vector<WantedLibrary>& wanted, const fs::path& directory,
                    const std::string& environment_digest) {
  planned.libraries.clear();
  auto features = planned.plan.build.features;
  for (const auto& each : wanted) {
    const auto library =
        plan::plan_library(each.recipe, each.version, directory, features, planned.site, environment_digest);
    // Those that follow are built against this one.
    if (auto* feature = find_named(features, each.recipe.name)) {
      feature->prefix = library.copy.prefix;
      feature->libdir = library.copy.libdir;
    }
    planned.profile.features[each.recipe.name] = {.mode = profile::FeatureRequest::Mode::on,
                                                  .prefix = library.plan.prefix,
                                                  .origin = each.origin,
                                                  .build = profile::LibraryBuild{each.version}};
    planned.site.features[each.recipe.name] = {
        .found = true, .version = each.version.text(), .prefix = library.plan.prefix, .copies = {library.copy}};
    planned.libraries.push_back({each, library.plan, library.copy.plugins.value_or(Strings{})});
  }
}

// A library follows Open MPI's other features, which a first round decides.
void plan_with_libraries(const Context& context, PlannedInstall& planned, const plan::Target& target,
                         const std::vector<WantedLibrary>& wanted, const fs::path& directory,
                         const std::string& environment_digest) {
  const int rounds = wanted.empty() ? 1 : 2;
  for (int round = 0; round < rounds; ++round) {
    plan_libraries(planned, wanted, directory, environment_digest);
    planned.plan =
        plan::make_plan(target, {.recipes = context.recipes, .profile = planned.profile, .site = planned.site});
  }
}

// ompiup 1.0 named a library without regard to `build.env`. An install that it made keeps that library until those
// variables, or the files that they name, change.
bool has_older_libraries(const plan::Plan& current, const PlannedInstall& planned, const plan::Build& variables) {
  const auto is_as_it_was = [&](const PlannedLibrary& library) {
    const auto& features = current.build.features;
    const auto built = store::Generation{.path = library.plan.prefix}.build_time();
    return std::ranges::find(features, library.plan.prefix, &plan::Feature::prefix) != features.end() &&
           std::ranges::all_of(variables.inputs,
                               [&](const auto& input) { return os::change_time(input.path) <= built; });
  };
  return plan::was_built_in(variables.environment, current) && std::ranges::all_of(planned.libraries, is_as_it_was);
}

PlannedInstall plan_by_revision(const Context& context, const source::Resolved& resolved, const Request& request,
                                const fs::path& sysroot, const std::vector<plan::Plan>& currents, int revision) {
  PlannedInstall planned{.flags = request.flags,
                         .asked_prefix = request.prefix(),
                         .profile = request.profile(context, resolved.version),
                         .needs = context.recipes.tree.needs_of(resolved.version),
                         .linked_files = resolved.linked_files,
                         .source_problem = resolved.problem,
                         .needs_autogen = resolved.needs_autogen,
                         .is_for_image = !sysroot.empty()};
  auto& profile = planned.profile;
  verify::validate_check_ids(profile.checks.skip);

  const auto name = request.install_name(resolved, profile);
  const auto prefix = prefix_among(currents, name, request.prefix(), profile);
  const plan::Target target{.name = name,
                            .version = resolved.version,
                            .resolved_spec = resolved.pinned_spec,
                            .development = resolved.spec.is_development(),
                            .prefix = prefix,
                            .source = planned_source(resolved),
                            .patches = read_patches(profile.patches),
                            .templates_digest = modules::templates_digest(context.assets, context.recipes.environment),
                            .revision = revision};

  const auto& view = context.sites.view(profile, sysroot);
  planned.site = view.site;
  const auto wanted = wanted_libraries(context, profile, resolved.version, request.pins, &planned.site);
  const auto libraries = libraries_among(currents, profile.root);
  plan_with_libraries(context, planned, target, wanted, libraries, "");
  if (!wanted.empty() && !profile.build.environment.empty()) {
    const plan::Build variables{.environment = profile.build.environment,
                                .inputs = cache::input_files_of(profile.build.environment, context.recipes.speed)};
    if (std::ranges::none_of(currents,
                             [&](const plan::Plan& each) { return has_older_libraries(each, planned, variables); })) {
      plan_with_libraries(context, planned, target, wanted, libraries, plan::build_key(variables, {}));
    }
  }

  auto& plan = planned.plan;
  const auto clean = build::clean_environment(view.environment, plan.build, context.recipes);
  planned.environment = clean.environment;
  plan.version_is_guess = resolved.version_is_guess;
  cache::read_inputs(plan.build, plan.prefix, planned.environment, context.recipes.speed);
  plan.build.key = plan::build_key(plan.build, plan.modules.load);
  append(plan.findings, resolved.findings);
  append(plan.findings, clean.findings);
  return planned;
}

} // namespace

fs::path prefix_of(const std::string& name, const fs::path& asked_prefix, profile::Profile& profile) {
  return prefix_among(current_plans(profile.root, name), name, asked_prefix, profile);
}

Strings PlannedInstall::tools() const {
  auto tools = needs.tools;
  if (!plan.build.patches.empty()) {
    tools.emplace_back("patch");
  }
  return tools;
}

std::optional<cache::Fingerprint> PlannedInstall::take_fingerprint(const recipe::Recipes& recipes) const {
  return cache::fingerprint(plan.build, plan.prefix, environment, recipes.speed);
}

source::Resolved with_known_version(const Context& context, const Request& request, source::Resolved resolved) {
  if (!resolved.version_is_guess || resolved.identity.empty()) {
    return resolved;
  }
  const auto name = request.install_name(resolved, request.profile(context, std::nullopt));
  for (const auto& current : current_plans(context.profile.root, name)) {
    if (current.build.source.identity == resolved.identity) {
      resolved.version = current.version;
      resolved.version_is_guess = false;
      return resolved;
    }
  }
  if (resolved.spec.kind == profile::Spec::Kind::archive) {
    source::read_version(resolved);
  }
  return resolved;
}

PlannedInstall plan_install(const Context& context, const source::Resolved& resolved, Request request,
                            const fs::path& sysroot) {
  request.flags = with_imitation(context, request.flags);
  const auto name = request.install_name(resolved, request.profile(context, resolved.version));
  const auto currents = current_plans(context.profile.root, name);
  const PlanByRevision plan_by = [&](int revision) {
    return plan_by_revision(context, resolved, request, sysroot, currents, revision);
  };
  auto newest = plan_by(context.recipes.newest_revision());
  if (request.wants_new_build) {
    return newest;
  }
  // With nothing in the root, the cache decides which revision holds. The install then needs the same fingerprint.
  if (CachedBuild cache(context, newest); currents.empty() && !newest.is_for_image && !cache.is_cache_empty()) {
    newest.host = cache.host();
  }
  return plan_from_before_upgrade(context, newest, currents, plan_by).value_or(newest);
}

} // namespace ompiup::install
