#include "cli/verbs.hpp"

namespace ompiup::cli {

PlainAction define_completion(CLI::App& verb) {
  verb.description("Print the script that has a shell complete ompiup's commands, flags and names");
  verb.footer("Examples:\n  source <(ompiup completion bash)\n  ompiup completion fish | source");
  auto shell = std::make_shared<std::string>();
  restrict_to(verb.add_option("SHELL", *shell, "the shell")->required(), {"bash", "zsh", "fish"});
  return [shell](const CLI::App&, const Console& console, const Strings&) {
    console.print_document(recipe::Assets().get("share/completion." + *shell).text);
  };
}

} // namespace ompiup::cli
