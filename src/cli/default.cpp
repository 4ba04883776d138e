#include "cli/verbs.hpp"
#include "manage/lifecycle.hpp"

namespace ompiup::cli {

Action define_default(CLI::App& verb) {
  verb.description("Choose the install that `module load` gives when no version is named");
  verb.footer("Example:\n  ompiup default 5.0.7");
  return [name = add_name(verb, "NAME", "an install")](const Invocation& call) {
    const auto live = manage::make_default(call.context, install::Reference::whole_name(*name));
    report_live(call.console, live, live.record.plan.modules.name + " is the default");
    return 0;
  };
}

} // namespace ompiup::cli
