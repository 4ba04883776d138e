#include "cli/verbs.hpp"

namespace ompiup::cli {

PlainAction define_schema(CLI::App& verb) {
  verb.description("Print the profile's JSON Schema, for editors");
  verb.footer("Example:\n  ompiup schema >ompiup.schema.json");
  return [](const CLI::App&, const Console& console, const Strings&) {
    console.print_document(recipe::Assets().get("share/profile.schema.json").text);
  };
}

} // namespace ompiup::cli
