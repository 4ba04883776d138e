#include "cli/verbs.hpp"

namespace ompiup::cli {

PlainAction define_help(CLI::App& verb) {
  verb.description("Print the help of ompiup, or of one command");
  verb.footer("Example:\n  ompiup help install");
  auto name = std::make_shared<std::string>();
  verb.add_option("COMMAND", *name, "by default ompiup itself")->type_name("");
  return [name](const CLI::App& program, const Console& console, const Strings&) {
    const auto* found = find_verb(program, *name);
    if (found == nullptr && !name->empty()) {
      reject_verb(program, *name);
    }
    // The program's own help() would give that of the chosen verb, which is this one.
    console.print_document(name->empty()
                               ? program.get_formatter()->make_help(&program, "ompiup", CLI::AppFormatMode::Normal)
                               : found->help("ompiup"));
  };
}

} // namespace ompiup::cli
