#include "cli/verbs.hpp"
#include "deploy/installs.hpp"
#include "store/record_json.hpp"

namespace ompiup::cli {
namespace {

// Among many installs, one that cannot be read is a failed check rather than the end.
verify::Report verify_one(const deploy::Context& context, const std::string& target, const Strings& skipped,
                          bool among_many) {
  try {
    return deploy::verify_install(context, target, skipped);
  } catch (const Error& error) {
    if (!among_many || error.diagnostic().code == ExitCode::usage) {
      throw;
    }
    return {.checks = {{.id = "record", .status = inspect::CheckResult::Status::fail, .detail = error.what()}}};
  }
}

} // namespace

Action define_verify(CLI::App& verb) {
  struct Arguments {
    std::string target;
    bool all = false;
    Strings skipped;
  };
  auto arguments = std::make_shared<Arguments>();
  verb.description("Run the checks again, on an install or on any Open MPI's prefix");
  verb.footer("Examples:\n  ompiup verify 5.0.7\n  ompiup verify /opt/openmpi/by-hand");
  verb.add_option("NAME|PREFIX", arguments->target, "an install, NAME@N, or a path")->type_name("");
  verb.add_flag("--all", arguments->all, "every published install");
  add_repeatable(verb, "--skip-check", arguments->skipped, "ID", "leave a check out")->delimiter(',');
  return [arguments](const Invocation& call) {
    if (arguments->all != arguments->target.empty()) {
      throw Error(ExitCode::usage, "usage", "say what to verify", "give one NAME, one PREFIX, or --all");
    }
    Json json{{"checks", Json::array()}};
    Strings failed;
    for (const auto& target : arguments->all ? deploy::published_names(call.context) : Strings{arguments->target}) {
      const auto report = verify_one(call.context, target, arguments->skipped, arguments->all);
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
      append(failed, report.ok() ? Strings{} : Strings{target});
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
