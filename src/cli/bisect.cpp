#include "support/bisect.hpp"
#include "cli/verbs.hpp"

namespace ompiup::cli {

Action define_bisect(CLI::App& verb) {
  auto arguments = std::make_shared<support::BisectRequest>();
  verb.description("Find the first release, snapshot or commit at which a command fails");
  verb.footer(
      "Example:\n  ompiup bisect --good 3.1.2 --bad 4.0.0 --run 'mpicc bug.c && mpirun -np 4 ./a.out || exit 1'");
  verb.add_option("--good", arguments->good, "where it works")->required()->type_name("SPEC");
  verb.add_option("--bad", arguments->bad, "where it fails")->required()->type_name("SPEC");
  verb.add_option("--run", arguments->command, "exits 0 for good, 125 to skip, and with up to 127 for bad")
      ->required()
      ->type_name("CMD");
  verb.add_option("--timeout", arguments->timeout_seconds, "a command that takes longer is bad; by default 600")
      ->check(CLI::Range(1, 7 * 86400).description(""))
      ->type_name("SECONDS");
  add_build_flags(verb, arguments->flags);
  return [arguments](const Invocation& call) {
    auto request = *arguments;
    request.flags = completed_flags(call, request.flags);
    if (!(request.flags.name + request.flags.prefix + request.flags.sha256).empty()) {
      throw Error(ExitCode::usage, "usage", "--name, --prefix and --sha256 fit only one install", "leave them out");
    }
    const auto found = support::bisect(call.context, request);
    Json json{{"last_good", found.last_good},
              {"first_bad", found.first_bad},
              {"untested", found.untested},
              {"steps", Json::array()}};
    for (const auto& [spec, verdict] : found.steps) {
      json["steps"].push_back({{"spec", spec}, {"verdict", support::name_of(verdict)}});
    }
    call.console.print_json(json);
    call.console.print(found.untested.empty()
                           ? fmt::format("{} is the first bad one; {} is good", found.first_bad, found.last_good)
                           : fmt::format("The first bad one is {} or one that could not be tested: {}; {} is good",
                                         found.first_bad, join(found.untested, ", "), found.last_good));
    return 0;
  };
}

} // namespace ompiup::cli
