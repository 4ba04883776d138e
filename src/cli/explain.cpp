#include "diagnose/explain.hpp"
#include "cli/verbs.hpp"

namespace ompiup::cli {

Action define_explain(CLI::App& verb) {
  verb.description("Name the cause of a failure from a configure, make, mpirun, srun or gdb log");
  verb.footer("Examples:\n  ompiup explain slurm-1234.out\n  mpirun -np 4 ./app 2>&1 | ompiup explain -");
  auto release = std::make_shared<std::string>();
  verb.add_option("--release", *release, "the Open MPI that wrote it, if the log does not say")->type_name("VERSION");
  return [release, file = add_name(verb, "FILE", "the log, which may be compressed; - is standard input")](
             const Invocation& call) {
    const auto version = Version::parse(*release);
    if (!version && !release->empty()) {
      throw Error(ExitCode::usage, "bad-flag", fmt::format("`--release {}` is not a version", *release),
                  "write it like 5.0.7");
    }
    const auto [findings, trouble, found_release] =
        diagnose::explain_file(call.context.recipes, call.context.assets, *file, version);
    const bool is_unknown = !has_error(findings) && !trouble.empty();
    call.console.print_findings(findings);
    if (is_unknown) {
      call.console.print(
          fmt::format("The log shows a failure that ompiup does not know:\n    {}\n"
                      "  hint: `ompiup report NAME -- COMMAND` gathers what Open MPI's maintainers ask for",
                      trouble));
    } else if (findings.empty()) {
      call.console.say("The log shows no known problem.");
    }
    call.console.print_json({{"findings", findings},
                             {"unknown_failure", is_unknown ? Json(trouble) : Json()},
                             {"release", found_release ? Json(*found_release) : Json()}});
    return 0;
  };
}

} // namespace ompiup::cli
