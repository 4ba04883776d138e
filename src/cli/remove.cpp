#include "cli/verbs.hpp"
#include "deploy/lifecycle.hpp"

namespace ompiup::cli {

Action define_remove(CLI::App& verb) {
  verb.description("Uninstall a name, with its module and all its generations");
  verb.footer("Files that ompiup did not make are kept.\n\nExample:\n  ompiup remove 4.1.4");
  return [name = add_name(verb, "NAME", "an install")](const Invocation& call) {
    const auto whole = deploy::Reference::whole_name(*name);
    deploy::remove_install(call.context, whole);
    call.console.print_json({{"removed", Json::array({whole})}});
    call.console.say("Removed " + whole);
    return 0;
  };
}

} // namespace ompiup::cli
