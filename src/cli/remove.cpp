#include "cli/verbs.hpp"
#include "manage/lifecycle.hpp"

namespace ompiup::cli {

Action define_remove(CLI::App& verb) {
  verb.description("Uninstall, with the module and all generations");
  verb.footer("Files that ompiup did not make are kept.\n\nExample:\n  ompiup remove 4.1.4");
  auto given = std::make_shared<Strings>();
  verb.add_option("NAME", *given, "an install")->required()->type_name("");
  return [given](const Invocation& call) {
    Strings names;
    for (const auto& each : *given) {
      append_unique(names, install::Reference::whole_name(each));
    }
    // A slip in one name must not leave the job half done.
    if (names.size() > 1) {
      for (const auto& name : names) {
        install::find_slot(call.context, name);
      }
    }
    for (const auto& name : names) {
      manage::remove_install(call.context, name);
      call.console.say("Removed " + name);
    }
    call.console.print_json({{"removed", names}});
    return 0;
  };
}

} // namespace ompiup::cli
