#include "diagnose/explain.hpp"
#include "cli/verbs.hpp"
#include "os/files.hpp"

namespace ompiup::cli {

Action define_explain(CLI::App& verb) {
  verb.description("Name the cause of a failure from a configure, make, mpirun, srun or gdb log");
  verb.footer("Examples:\n  ompiup explain slurm-1234.out\n  mpirun -np 4 ./app 2>&1 | ompiup explain -");
  auto release = std::make_shared<std::string>();
  verb.add_option("--release", *release, "the Open MPI that wrote it; by default what the log says")
      ->type_name("VERSION");
  return [release, file = add_name(verb, "FILE", "the log, which may be compressed; - is standard input")](
             const Invocation& call) {
    const auto version = Version::parse(*release);
    if (!version && !release->empty()) {
      throw Error(ExitCode::usage, "bad-flag", fmt::format("`--release {}` is not a version", *release),
                  "write it like 5.0.7");
    }
    const auto& context = call.context;
    // The help files of the Open MPI on PATH can name a banner, even if another install printed it.
    const auto mpirun = context.environment.find_program("mpirun");
    const auto tree = mpirun ? os::real_path(*mpirun).parent_path().parent_path() : fs::path();
    const auto [findings, unknown_failure, found_release] =
        diagnose::explain_file(context.recipes, context.assets, *file, {.release = version, .tree = tree});
    call.console.print_findings(findings);
    if (findings.empty()) {
      call.console.say("The log shows no known problem.");
    }
    call.console.print_json({{"findings", findings},
                             {"unknown_failure", unknown_failure.empty() ? Json() : Json(unknown_failure)},
                             {"release", found_release ? Json(*found_release) : Json()}});
    return 0;
  };
}

} // namespace ompiup::cli
