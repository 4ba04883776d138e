#include "cli/verbs.hpp"
#include "remote/build_job.hpp"
#include "site/partition.hpp"

// What ompiup runs of itself on a compute node. These verbs are in no help text, and are no interface.

namespace ompiup::cli {

Action define_build_job(CLI::App& verb) {
  return [directory = add_name(verb, "DIRECTORY", "")](const Invocation& call) {
    const remote::BuildJob job(normal_path(*directory));
    call.console.options().on_phase = [&](const std::string& phase) { job.note_phase(phase); };
    return static_cast<int>(job.run(call.context));
  };
}

Action define_probe_node(CLI::App& verb) {
  return [question = add_name(verb, "QUESTION", "")](const Invocation& call) {
    call.console.print_json(site::answer_probe(Json::parse(*question), call.context.recipes, call.context.environment));
    return 0;
  };
}

} // namespace ompiup::cli
