#include "cli/plan_script.hpp"
#include "cli/plan_text.hpp"
#include "cli/results.hpp"
#include "plan/plan_json.hpp"
#include "source/library.hpp"

namespace ompiup::cli {
namespace {

// A key that left the source out would go on restoring a stale build.
void require_key(const source::Resolved& resolved, const plan::Plan& plan) {
  if (resolved.problem) {
    throw Error(*resolved.problem);
  }
  if (resolved.identity.empty()) {
    // A key needs only the checksum of a download, not the file itself.
    const bool has_own_hint = !resolved.hint_if_missing.empty() && resolved.spec.kind != profile::Spec::Kind::url;
    throw Error(ExitCode::no_source, "unverified-source",
                fmt::format("what `{}` holds is not known until it is fetched, so it has no key", resolved.spec.text),
                has_own_hint ? resolved.hint_if_missing
                             : "give --sha256 for an archive, or the whole name of a commit");
  }
  if (const auto blockers = install::blockers_in(plan.findings); !blockers.empty()) {
    throw Error(blockers.front());
  }
}

// Adds what `install` would say when it came to it.
void add_findings(plan::Plan& plan, const source::Resolved& resolved, const install::Assessment& assessment) {
  if (resolved.sha256s.empty() && resolved.spec.kind == profile::Spec::Kind::release &&
      !resolved.hint_if_missing.empty()) {
    plan.findings.push_back({.id = "unknown-version",
                             .cause = "no checksum is known for " + resolved.file_name,
                             .fix = resolved.hint_if_missing});
  }
  if (assessment.installed.built_by_hand) {
    plan.findings.push_back(
        {.id = "stale-component",
         .severity = Severity::notice,
         .cause =
             fmt::format("`{}` holds a tree that was built by hand; it is replaced whole, so none of its plug-ins stay",
                         plan.prefix),
         .fix = "`ompiup rollback` brings it back"});
  }
  if (const auto* refusal = std::get_if<install::Refuse>(&assessment.decision.action)) {
    for (const auto& cause : refusal->causes) {
      append_unique(plan.findings, as_finding(cause, Severity::error));
    }
  }
}

void warn_if_out_of_reach(plan::Plan& plan, const source::Resolved& resolved, const profile::Profile& profile) {
  using Kind = profile::Spec::Kind;
  const bool is_archive = resolved.spec.kind != Kind::git && resolved.spec.kind != Kind::directory;
  if (profile.sources.offline && is_archive && !source::is_at_hand(resolved, profile.cache)) {
    plan.findings.push_back({.id = "source-not-found",
                             .cause = fmt::format("{} is in neither the cache nor a mirror, so --offline cannot get it",
                                                  resolved.file_name),
                             .fix = "give --mirror a directory that `ompiup fetch SPEC --to DIR` has filled"});
  }
}

} // namespace

Action define_plan(CLI::App& verb) {
  struct Arguments {
    std::string spec;
    profile::BuildFlags flags;
    install::InstallOptions options;
    std::string sysroot;
    bool script = false;
    bool cache_key = false;
  };
  auto arguments = std::make_shared<Arguments>();
  verb.description("Show what an install would do and why, and change nothing");
  verb.footer("Examples:\n  ompiup plan 5.0.7 --with ucx\n  ompiup plan 5.0.7 -v\n  ompiup plan 4.1 --script -- "
              "--enable-mpi-cxx");
  verb.add_option("SPEC", arguments->spec, "5.0.7, 5.0, latest, nightly:BRANCH, git:REF, an archive or a directory")
      ->required()
      ->type_name("");
  add_build_flags(verb, arguments->flags);
  verb.add_flag("--force", arguments->options.force, "plan as for `install --force`");
  verb.add_flag("--replace", arguments->options.replace, "plan as for `install --replace`");
  verb.add_option("--sysroot", arguments->sysroot, "plan for this image of the compute nodes")->type_name("DIR");
  auto* script = verb.add_flag("--script", arguments->script, "print the configure and make commands");
  verb.add_flag("--cache-key", arguments->cache_key, "print only the digest of all that shapes the binaries")
      ->excludes(script);
  return [arguments](const Invocation& call) {
    const auto& context = call.context;
    install::Request request{.spec = profile::Spec::parse(arguments->spec),
                             .flags = completed_flags(call, arguments->flags)};
    request.wants_new_build = arguments->options.force;
    const auto source = request.source(context);
    const auto resolved = install::with_known_version(context, request, source.resolved());
    auto planned = install::plan_install(context, resolved, request, arguments->sysroot);
    if (arguments->cache_key) {
      require_key(resolved, planned.plan);
    }
    const auto assessment = install::foresee(context, planned, arguments->options);
    add_findings(planned.plan, resolved, assessment);
    if (std::holds_alternative<install::Compile>(assessment.decision.action) && !arguments->cache_key) {
      warn_if_out_of_reach(planned.plan, resolved, planned.profile);
    }

    Json json = planned.plan;
    json.update(decision_json(assessment.decision));
    if (arguments->script) {
      json["script"] = build_script(context, planned);
      call.console.print(json["script"]);
      context.report(planned.plan.findings);
    } else if (arguments->cache_key) {
      call.console.print(planned.plan.build.key);
      context.report(planned.plan.findings);
    } else if (call.console.options().verbose) {
      print_plan(call.console, planned, context.recipes);
      call.console.print("\n" + describe_decision(assessment.decision, planned.plan));
    } else {
      call.console.print(describe_decision(assessment.decision, planned.plan));
      print_plan_summary(call.console, planned, context.recipes);
    }
    call.console.print_json(json);
    return 0;
  };
}

} // namespace ompiup::cli
