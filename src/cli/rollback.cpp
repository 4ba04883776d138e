#include "cli/verbs.hpp"
#include "manage/lifecycle.hpp"

namespace ompiup::cli {

Action define_rollback(CLI::App& verb) {
  verb.description("Make the previous generation live again, with its parameters and module");
  verb.footer(
      "The plan that is rolled back is not installed again without --force.\n\nExample:\n  ompiup rollback 5.0.7");
  return [name = add_name(verb, "NAME", "an install")](const Invocation& call) {
    const auto live = manage::roll_back(call.context, install::Reference::whole_name(*name));
    report_live(call.console, live, fmt::format("{} is live again in {}", live.label(), live.path));
    return 0;
  };
}

} // namespace ompiup::cli
