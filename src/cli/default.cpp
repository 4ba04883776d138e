#include "cli/verbs.hpp"
#include "install/selection.hpp"
#include "manage/lifecycle.hpp"

namespace ompiup::cli {

Action define_default(CLI::App& verb) {
  verb.description("Choose the install that `module load` gives when no version is named");
  verb.footer("Example:\n  ompiup default 5.0.7");
  return [name = add_name(verb, "NAME", "an install, or a series for its newest")](const Invocation& call) {
    const auto chosen = install::name_for(call.context, install::Reference::whole_name(*name));
    const auto live = manage::make_default(call.context, chosen);
    report_live(call.console, live, live.record.plan.modules.name + " is the default");
    return 0;
  };
}

} // namespace ompiup::cli
