#include "deploy/proposal.hpp"

#include "build/environment.hpp"
#include "deploy/foreign_tree.hpp"
#include "modules/generated_files.hpp"
#include "os/files.hpp"
#include "os/hash.hpp"
#include "plan/losses.hpp"
#include "plan/planner.hpp"
#include "site/detect.hpp"
#include "store/module_links.hpp"
#include "store/prefix_rules.hpp"
#include "verify/verify.hpp"

namespace ompiup::deploy {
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

} // namespace

fs::path asked_prefix(const config::BuildFlags& flags) {
  return flags.prefix.empty() ? fs::path() : normal_path(flags.prefix);
}

std::string install_name(const source::Resolved& resolved, const config::BuildFlags& flags, bool debug) {
  auto name = flags.name.empty() ? resolved.default_name() + (debug ? "-debug" : "") : flags.name;
  config::validate_name(name);
  return name;
}

Proposal propose(const Context& context, const source::Resolved& resolved, const config::BuildFlags& flags,
                 const fs::path& sysroot) {
  auto profile = context.profiles.resolve(resolved.version);
  if (!flags.like.empty()) {
    imitate(context, profile, normal_path(flags.like));
  }
  config::apply_flags(profile, flags, context.recipes);
  verify::validate_check_ids(profile.checks.skip);

  const auto name = install_name(resolved, flags, profile.debug);
  const store::Slot slot(profile.root, name);
  auto prefix = flags.prefix.empty() ? slot.prefix() : asked_prefix(flags);
  keep_recorded_spelling(slot, prefix, profile.modules.directory);
  const plan::Target target{.name = name,
                            .version = resolved.version,
                            .resolved_spec = resolved.pinned_spec,
                            .development = resolved.spec.is_development(),
                            .prefix = prefix,
                            .source = planned_source(resolved),
                            .patches = read_patches(profile.patches),
                            .templates_digest = modules::templates_digest(context.assets)};
  const auto site = site::detect(context.recipes, profile, context.environment, sysroot);
  auto plan = plan::make_plan(target, {.recipes = context.recipes, .profile = profile, .site = site});
  auto clean = build::clean_environment(context.environment, plan, context.recipes);
  append(plan.findings, resolved.findings);
  append(plan.findings, clean.findings);
  return {.profile = profile, .site = site, .plan = plan, .environment = clean.environment};
}

void add_host_blockers(const Context& context, Proposal& proposal, const source::Resolved& resolved,
                       const config::BuildFlags& flags) {
  auto& plan = proposal.plan;
  if (resolved.problem) {
    plan.findings.push_back(as_blocker(*resolved.problem));
  } else if (resolved.sha256s.empty() && resolved.spec.kind == config::Spec::Kind::release &&
             !resolved.hint_if_missing.empty()) {
    plan.findings.push_back({.id = "unknown-version",
                             .cause = "no checksum is known for " + resolved.file_name,
                             .fix = resolved.hint_if_missing});
  }
  try {
    const store::Slot slot(proposal.profile.root, plan.name, asked_prefix(flags));
    std::optional<plan::Plan> current;
    if (store::vet_prefix(slot, asked_prefix(flags), context.recipes.tree) == store::Occupant::built_by_hand) {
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
    store::vet_module_links(plan, live ? &live->record.plan : nullptr);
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
  } catch (const Error& error) {
    plan.findings.push_back(as_blocker(error.diagnostic()));
  }
}

} // namespace ompiup::deploy
