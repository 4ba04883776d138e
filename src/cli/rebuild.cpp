#include "sync/rebuild.hpp"
#include "cli/results.hpp"
#include "install/selection.hpp"

namespace ompiup::cli {

Action define_rebuild(CLI::App& verb) {
  struct Arguments {
    Strings names;
    bool all = false;
    install::InstallOptions options{.rebuild = true};
  };
  auto arguments = std::make_shared<Arguments>();
  verb.description("Install again from the same source, with the recorded flags, against today's site");
  verb.footer("Example:\n  ompiup rebuild --all && ompiup verify --all");
  verb.add_option("NAME", arguments->names, "an install")->type_name("");
  verb.add_flag("--all", arguments->all, "every published install");
  verb.add_flag("--force", arguments->options.force, "compile even if the cache has a build for today's site");
  add_dry_run_flag(verb, arguments->options);
  add_install_flags(verb, arguments->options);
  return [arguments](const Invocation& call) {
    if (arguments->all != arguments->names.empty()) {
      throw Error(ExitCode::usage, "usage", "say what to rebuild", "give names, or --all");
    }
    auto names = arguments->all ? install::published_names(call.context) : Strings{};
    for (const auto& live :
         arguments->all ? install::live_generations(call.context) : std::vector<store::Generation>{}) {
      if (!live.record.imported_from.empty()) {
        call.console.note("skip", fmt::format("{} was imported, and not built here", live.record.plan.name));
        std::erase(names, live.record.plan.name);
      }
    }
    for (const auto& name : arguments->names) {
      append_unique(names, install::peek_at_slot(call.context, install::Reference::whole_name(name)).name());
    }
    Results results;
    std::vector<install::Request> requests;
    for (const auto& name : names) {
      try {
        requests.push_back(sync::recorded_request(call.context, name));
      } catch (const Error& error) {
        call.console.error(error.diagnostic());
        results.add(result_json({.plan = {.name = name}}), error.diagnostic());
      }
    }
    install_and_report(call, requests, arguments->options, results);
    results.json()["dry_run"] = arguments->options.dry_run;
    return results.finish(call.console);
  };
}

} // namespace ompiup::cli
