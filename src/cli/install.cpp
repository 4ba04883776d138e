#include "deploy/install.hpp"
#include "base/quote.hpp"
#include "cli/verbs.hpp"

namespace ompiup::cli {
namespace {

using deploy::InstallResult;

Json result_json(const InstallResult& result) {
  constexpr std::array k_outcomes{"built", "restored", "unchanged", "failed"};
  Json json{{"name", result.plan.name},
            {"version", result.plan.version},
            {"prefix", result.plan.prefix},
            {"generation", result.generation == 0 ? Json() : Json(result.generation)},
            {"outcome", k_outcomes.at(static_cast<std::size_t>(result.outcome))},
            {"live", result.live},
            {"seconds", result.seconds},
            {"slurm_job", nullptr}};
  if (result.failure) {
    json["error"] = error_json(*result.failure);
  }
  return json;
}

void describe_result(const Console& console, const InstallResult& result) {
  const auto& plan = result.plan;
  const bool has_module = plan.modules.lua || plan.modules.tcl;
  const auto title = has_module ? plan.modules.name : plan.name;
  if (!result.live) {
    console.say(
        fmt::format("{0}@{1} is ready, but not published\n  ompiup publish {0}@{1}", plan.name, result.generation));
    return;
  }
  console.say(
      fmt::format(fmt::runtime(result.outcome == InstallResult::Outcome::unchanged ? "Nothing to do: {} is in {}"
                                                                                   : "Installed {} in {}"),
                  title, plan.prefix));
  console.say(has_module ? fmt::format("  module use {} && module load {}", quote_sh(plan.modules.directory.string()),
                                       plan.modules.name)
                         : fmt::format("  eval \"$(ompiup env {})\"", plan.name));
}

} // namespace

Action define_install(CLI::App& verb) {
  struct Arguments {
    Strings specs;
    config::BuildFlags flags;
    deploy::InstallOptions options;
  };
  auto arguments = std::make_shared<Arguments>();
  verb.description("Fetch, build, check and publish Open MPI");
  verb.footer("Examples:\n  ompiup install 5.0.7\n  ompiup install nightly:v5.0.x --debug\n  ompiup install 4.1.8 "
              "--with ucx=/opt/ucx -- --enable-mpi-cxx");
  verb.add_option("SPEC", arguments->specs, "5.0.7, 5.0, latest, nightly:BRANCH, git:REF, an archive or a directory")
      ->required()
      ->type_name("");
  add_build_flags(verb, arguments->flags);
  verb.add_flag("--force", arguments->options.force, "build a new generation even if this very plan is installed");
  verb.add_flag("--replace", arguments->options.replace, "accept losing a feature or changing compiler");
  verb.add_flag_callback(
      "--no-publish", [options = &arguments->options] { options->publish = false; },
      "build and check, but leave the live tree");
  return [arguments](const Invocation& call) {
    auto flags = arguments->flags;
    flags.configure = call.trailing;
    if (arguments->specs.size() > 1 && !(flags.name + flags.prefix + flags.sha256).empty()) {
      throw Error(ExitCode::usage, "usage", "--name, --prefix and --sha256 fit only one install",
                  "run one command for each");
    }
    std::vector<config::Spec> specs;
    std::ranges::transform(arguments->specs, std::back_inserter(specs), config::Spec::parse);

    Json json{{"installs", Json::array()}};
    auto code = ExitCode::ok;
    for (const auto& spec : specs) {
      const auto result = deploy::install(call.context, spec, flags, arguments->options);
      json["installs"].push_back(result_json(result));
      if (result.failure) {
        call.console.error(*result.failure);
        json.emplace("error", error_json(*result.failure));
        code = code == ExitCode::ok ? result.failure->code : code;
      } else {
        describe_result(call.console, result);
      }
    }
    call.console.print_json(json);
    return static_cast<int>(code);
  };
}

} // namespace ompiup::cli
