#include "cli/verbs.hpp"
#include "manage/verification.hpp"
#include "slurm/host_list.hpp"
#include "store/record_json.hpp"

#include <utility>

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
  const auto set_nodes = [arguments](const std::string& text) {
    const auto count = parse_integer(text).value_or(0);
    arguments->options.all_nodes = text == "all";
    if (text != "all" && (count < 1 || std::cmp_greater(count, slurm::k_max_hosts))) {
      throw CLI::ValidationError("--nodes", fmt::format("give `all`, or a number from 1 to {}", slurm::k_max_hosts));
    }
    arguments->options.nodes = static_cast<int>(count);
  };
  verb.add_option_function<std::string>("--nodes", set_nodes,
                                        "also check across N nodes, or `all`, in this job or in one of its own")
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
    Json json{{"checks", Json::array()}, {"speeds", Json::array()}, {"odd_nodes", Json::array()}};
    Strings failed;
    for (const auto& target : arguments->all ? install::published_names(call.context) : Strings{arguments->target}) {
      const auto report = verify_one(call.context, target, arguments->options, arguments->all);
      for (const auto& speed : report.speeds) {
        json["speeds"].push_back({{"name", target},
                                  {"launcher", speed.launcher},
                                  {"latency_us", speed.latency_us},
                                  {"bandwidth_mb_s", speed.bandwidth_mb_s},
                                  {"transport", speed.transport},
                                  {"device", speed.device.empty() ? Json() : Json(speed.device)}});
      }
      for (const auto& odd : report.odd_nodes) {
        json["odd_nodes"].push_back({{"name", target}, {"node", odd.node}, {"check", odd.check}, {"fault", odd.fault}});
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
