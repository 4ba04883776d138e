#include "base/quote.hpp"
#include "build/builder.hpp"
#include "build/fixes.hpp"
#include "cli/results.hpp"
#include "install/compile.hpp"
#include "plan/plan_json.hpp"

namespace ompiup::cli {
namespace {

void print_section(const Console& console, const std::string& title, const std::vector<Strings>& rows) {
  if (!rows.empty()) {
    console.print("\n" + title);
    console.print_table(rows, "  ");
  }
}

void print_plan(const Console& console, const install::PlannedInstall& planned, const recipe::Recipes& recipes) {
  const auto& plan = planned.plan;
  console.print(fmt::format("Open MPI {}{} as `{}`", plan.version.text(),
                            plan.version_is_guess ? " (until its source is read)" : "", plan.name));
  std::vector<Strings> rows{
      {"prefix", plan.prefix.string()}, {"site", planned.site.summary(recipes)}, {"source", plan.resolved_spec}};
  for (const auto& url : plan.build.source.urls) {
    rows.push_back({"", url});
  }
  for (const auto& patch : plan.build.patches) {
    rows.push_back({"patch", patch.path.string()});
  }
  for (const auto& fix : plan.build.fixes) {
    rows.push_back({"fix", fmt::format("{} [{}]", fix.why, fix.id)});
  }
  for (const auto& library : planned.libraries) {
    rows.push_back({"library", join(library.plan.build.configure_arguments(), " ")});
  }
  if (!plan.modules.load.empty()) {
    rows.push_back({"loads", join(plan.modules.load, ", ")});
  }
  if (plan.modules.exist()) {
    rows.push_back({"module", fmt::format("{} in {}", plan.modules.name, plan.modules.directory)});
  }
  for (const auto& variable : plan.modules.variables) {
    rows.push_back({"", fmt::format("sets {}={}: {}", variable.name, variable.value, variable.why)});
  }
  for (const auto& path : plan.modules.paths) {
    rows.push_back({"", fmt::format("adds {} to {}: {}", path.value, path.name, path.why)});
  }
  console.print_table(rows, "  ");

  rows.clear();
  for (const auto& argument : plan.build.configure) {
    rows.push_back({argument.arg, argument.why});
  }
  print_section(console, "configure", rows);
  std::map<std::string, std::vector<Strings>> files;
  for (const auto& parameter : plan.mca) {
    files[parameter.file].push_back({fmt::format("{} = {}", parameter.name, parameter.value), parameter.why});
  }
  for (const auto& [file, settings] : files) {
    print_section(console, "etc/" + file, settings);
  }
  console.print(plan.findings.empty() ? "" : "\n");
  console.print_findings(plan.findings);
}

// A key that left the source out would go on restoring a stale build.
void require_key(const source::Resolved& resolved, const plan::Plan& plan) {
  if (resolved.problem) {
    throw Error(*resolved.problem);
  }
  if (resolved.identity.empty()) {
    throw Error(ExitCode::no_source, "unverified-source",
                fmt::format("what `{}` holds is not known until it is fetched, so it has no key", resolved.spec.text),
                resolved.hint_if_missing.empty() ? "give --sha256 for an archive, or the whole name of a commit"
                                                 : resolved.hint_if_missing);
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

// What the build's environment has differently from this shell's.
std::string environment_changes(const os::Environment& current, const os::Environment& clean) {
  std::string script;
  for (const auto& [name, value] : current.variables()) {
    if (!clean.variables().contains(name) && is_variable_name(name)) {
      script += fmt::format("unset {}\n", name);
    }
  }
  for (const auto& [name, value] : clean.variables()) {
    if (current.get(name) != value && is_variable_name(name)) {
      script += fmt::format("export {}={}\n", name, quote_sh(value));
    }
  }
  return script;
}

std::string build_script(const install::Context& context, const install::PlannedInstall& planned) {
  const auto& plan = planned.plan;
  const build::Commands commands(plan.build, planned.needs, planned.environment, install::jobs_for(planned.profile));
  auto script =
      fmt::format("#!/bin/sh\n# Builds Open MPI {} by hand. Run it at the top of the unpacked source.\nset -e\n",
                  plan.version.text());
  script += environment_changes(context.environment, planned.environment);
  for (const auto& patch : plan.build.patches) {
    script += shell_command({"patch", "-p1", "-i", patch.path.string()}) + "\n";
  }
  for (const auto& fix : plan.build.fixes) {
    for (const auto& edit : fix.edits) {
      script += build::edit_command(edit) + "\n";
    }
  }
  const auto& configure = commands.configure.arguments;
  script += shell_command({configure.begin(), configure.end() - std::ssize(plan.build.configure)});
  for (const auto& argument : plan.build.configure) {
    script += " \\\n  " + quote_sh(argument.arg);
  }
  return fmt::format("{}\n{}\n{}\n", script, shell_command(commands.make.arguments),
                     shell_command(commands.install.arguments));
}

} // namespace

Action define_plan(CLI::App& verb) {
  struct Arguments {
    std::string spec;
    profile::BuildFlags flags;
    std::string sysroot;
    bool script = false;
    bool cache_key = false;
  };
  auto arguments = std::make_shared<Arguments>();
  verb.description("Show every decision of an install with its reason, and change nothing");
  verb.footer("Examples:\n  ompiup plan 5.0.7 --with ucx\n  ompiup plan 4.1 --script -- --enable-mpi-cxx");
  verb.add_option("SPEC", arguments->spec, "5.0.7, 5.0, latest, nightly:BRANCH, git:REF, an archive or a directory")
      ->required()
      ->type_name("");
  add_build_flags(verb, arguments->flags);
  verb.add_option("--sysroot", arguments->sysroot, "plan for this image of the compute nodes")->type_name("DIR");
  auto* script = verb.add_flag("--script", arguments->script, "print the configure and make commands");
  verb.add_flag("--cache-key", arguments->cache_key, "print only the digest of all that shapes the binaries")
      ->excludes(script);
  return [arguments](const Invocation& call) {
    const auto& context = call.context;
    install::Request request{.spec = profile::Spec::parse(arguments->spec),
                             .flags = profile::with_absolute_paths(arguments->flags)};
    request.flags.configure = call.trailing;
    const auto source = request.source(context);
    const auto resolved = install::with_known_version(context, request, source.resolved());
    auto planned = install::plan_install(context, resolved, request, arguments->sysroot);
    if (arguments->cache_key) {
      require_key(resolved, planned.plan);
    }
    const auto assessment = install::foresee(context, planned, {});
    add_findings(planned.plan, resolved, assessment);

    Json json = planned.plan;
    json.update(decision_json(assessment.decision));
    if (arguments->script) {
      json["script"] = build_script(context, planned);
      call.console.print(json["script"]);
      context.report(planned.plan.findings);
    } else if (arguments->cache_key) {
      call.console.print(planned.plan.build.key);
      context.report(planned.plan.findings);
    } else {
      print_plan(call.console, planned, context.recipes);
      call.console.print("\n" + describe_decision(assessment.decision, planned.plan));
    }
    call.console.print_json(json);
    return 0;
  };
}

} // namespace ompiup::cli
