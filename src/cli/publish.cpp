#include "cli/verbs.hpp"
#include "manage/lifecycle.hpp"

namespace ompiup::cli {

Action define_publish(CLI::App& verb) {
  verb.description("Make one generation live");
  verb.footer("Example:\n  ompiup publish 5.0.7@3");
  return [name = add_name(verb, "GENERATION", "NAME@N, as `show` lists it")](const Invocation& call) {
    const auto live = manage::publish(call.context, install::Reference::parse(*name));
    report_live(call.console, live, fmt::format("{} is live in {}", live.label(), live.path));
    return 0;
  };
}

} // namespace ompiup::cli
