#include "cli/verbs.hpp"
#include "manage/verification.hpp"
#include "store/record_json.hpp"

namespace ompiup::cli {
namespace {

// Among many installs, one that cannot be read is a failed check rather than the end.
verify::Report verify_one(const install::Context& context, const std::string& target,
                          const manage::VerifyOptions& options, bool among_many) {
  try {
    return manage::verify_install(context, target, options);
  } catch (const Error& error) {
    if (!among_many || error.diagnostic().code == ExitCode::usage || has_text(error.diagnostic().id, "slurm")) {
      throw;
    }
    return {.checks = {{.id = "record", .status = tree::CheckResult::Status::fail, .detail = error.what()}}};
  }
}

} // namespace

Action define_verify(CLI::App& verb) {
  struct Arguments {
    std::string target;
    bool all = false;
    manage::VerifyOptions options;
  };
  auto arguments = std::make_shared<Arguments>();
  verb.description("Run the checks again, on an install or on any Open MPI's prefix");
  verb.footer("Examples:\n  ompiup verify 5.0.7 --nodes 2 --partition batch\n  ompiup verify /opt/openmpi/by-hand");
  verb.add_option("NAME|PREFIX", arguments->target, "an install, NAME@N, or a path")->type_name("");
  verb.add_flag("--all", arguments->all, "every published install");
  auto& options = arguments->options;
  verb.add_option("--nodes", options.nodes, "also check across this many nodes, in this job or in one of its own")
      ->check(CLI::Range(1, 4096).description(""))
      ->type_name("N");
  auto* partition = verb.add_option("--partition", options.partition, "take the nodes from it")->type_name("PARTITION");
  verb.add_option("--hostfile", options.hostfile, "take them from this file, and use ssh")
      ->type_name("FILE")
      ->excludes(partition);
  add_repeatable(verb, "--skip-check", options.skipped, "CHECK", "leave a check out")->delimiter(',');
  return [arguments](const Invocation& call) {
    if (arguments->all != arguments->target.empty()) {
      throw Error(ExitCode::usage, "usage", "say what to verify", "give one NAME, one PREFIX, or --all");
    }
    Json json{{"checks", Json::array()}, {"speeds", Json::array()}};
    Strings failed;
    for (const auto& target : arguments->all ? install::published_names(call.context) : Strings{arguments->target}) {
      const auto report = verify_one(call.context, target, arguments->options, arguments->all);
      for (const auto& [launcher, latency, bandwidth] : report.speeds) {
        json["speeds"].push_back(
            {{"name", target}, {"launcher", launcher}, {"latency_us", latency}, {"bandwidth_mb_s", bandwidth}});
      }
      std::vector<Strings> rows;
      for (const auto& check : report.checks) {
        Json entry = check;
        entry["name"] = target;
        json["checks"].push_back(entry);
        rows.push_back({entry["status"], check.id, check.detail});
      }
      std::ranges::for_each(lines(report.log), [&](const auto& line) { call.console.tool_output(line); });
      call.console.print(target);
      call.console.print_table(rows, "  ");
      call.context.report(report.findings);
      if (!report.ok()) {
        failed.push_back(target);
      }
    }
    json["ok"] = failed.empty();
    if (!failed.empty()) {
      const Diagnostic failure{.id = "check-failed",
                               .message = "checks failed for " + join(failed, ", "),
                               .hint = "-v shows each command with its output"};
      call.console.error(failure);
      json["error"] = error_json(failure);
    }
    call.console.print_json(json);
    return static_cast<int>(failed.empty() ? ExitCode::ok : ExitCode::check_failed);
  };
}

} // namespace ompiup::cli
