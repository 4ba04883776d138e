#include "support/report.hpp"
#include "cli/verbs.hpp"

namespace ompiup::cli {

Action define_report(CLI::App& verb) {
  auto arguments = std::make_shared<support::ReportRequest>();
  verb.description("Write the archive that Open MPI's maintainers ask for, and a summary to paste into an issue");
  verb.footer("Example:\n  ompiup report 5.0.7-debug --include hosts --timeout 30 -- mpirun -np 4 ./app");
  verb.add_option("NAME|PREFIX", arguments->target, "an install, NAME@N, or a path")->required()->type_name("");
  verb.add_option("-o,--output", arguments->archive, "by default " + arguments->archive)->type_name("FILE");
  add_repeatable(verb, "--include", arguments->included, "FILE", "add this, such as a host file");
  verb.add_flag("--anonymize", arguments->anonymize, "replace host and user names");
  verb.add_option("--timeout", arguments->timeout_seconds, "after this the command counts as hung; by default 60")
      ->check(CLI::Range(1, 86400).description(""))
      ->type_name("SECONDS");
  return [arguments](const Invocation& call) {
    auto request = *arguments;
    request.command = call.trailing;
    const auto report = support::write_report(call.context, request);
    const auto archive = normal_path(request.archive);
    call.console.print(report.summary);
    call.console.note("report", fmt::format("wrote {}; nothing was sent, so read it before you do", archive));
    call.console.print_json(
        {{"archive", archive}, {"files", report.files}, {"summary", report.summary}, {"findings", report.findings}});
    return 0;
  };
}

} // namespace ompiup::cli
