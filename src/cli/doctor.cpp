#include "support/doctor.hpp"
#include "cli/verbs.hpp"
#include "install/lookup.hpp"

namespace ompiup::cli {

Action define_doctor(CLI::App& verb) {
  struct Arguments {
    std::string target;
    bool all = false;
    std::string sysroot;
  };
  auto arguments = std::make_shared<Arguments>();
  verb.description("Look for faults in any Open MPI, and in the shell and machine around it");
  verb.footer("Examples:\n  ompiup doctor\n  ompiup doctor /opt/openmpi/by-hand");
  auto* target = verb.add_option("NAME|PREFIX", arguments->target, "by default the one on PATH")->type_name("");
  verb.add_flag("--all", arguments->all, "every published install")->excludes(target);
  verb.add_option("--sysroot", arguments->sysroot, "judge it against this image of the compute nodes")
      ->type_name("DIR");
  return [arguments](const Invocation& call) {
    auto findings = Json::array();
    bool has_errors = false;
    const auto names = arguments->all ? install::published_names(call.context) : Strings{arguments->target};
    for (const auto& name : names) {
      const auto diagnosis = support::diagnose_install(call.context, name, arguments->sysroot);
      const auto heading =
          fmt::format("Open MPI {} in {}", diagnosis.subject.tree.version.text(), diagnosis.subject.tree.path);
      if (diagnosis.findings.empty()) {
        call.console.say(heading + ": no problem found");
      } else {
        call.console.print(heading);
      }
      call.console.print_findings(diagnosis.findings);
      for (const auto& finding : diagnosis.findings) {
        findings.push_back(finding);
        findings.back()["prefix"] = diagnosis.subject.tree.path;
      }
      has_errors = has_errors || has_error(diagnosis.findings);
    }
    call.console.print_json({{"findings", findings}});
    return static_cast<int>(has_errors ? ExitCode::failure : ExitCode::ok);
  };
}

} // namespace ompiup::cli
