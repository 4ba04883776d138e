#include "base/render.hpp"
#include "cli/verbs.hpp"

namespace ompiup::cli {
namespace {

std::string quote_roff(std::string text) {
  for (const auto& [from, to] :
       {std::pair{"\\", "\\e"}, {"-", "\\-"}, {"'", "\\(aq"}, {"`", "\\(ga"}, {"~", "\\(ti"}, {"\"", "\\(dq"}}) {
    text = replace_all(text, from, to);
  }
  return text.starts_with('.') ? "\\&" + text : text;
}

void add_option_rows(std::vector<TemplateValues>& rows, const CLI::App& app) {
  for (const auto* option : app.get_options()) {
    const auto value = option->get_items_expected_max() > 0 ? option->get_type_name() : "";
    if (option != app.get_help_ptr() || app.get_parent() == nullptr) {
      const auto names = option->get_positional() ? option->get_name() : option->get_name(false, true);
      rows.push_back({{"option", quote_roff(trim(replace_all(names, ",", ", ") + " " + value))},
                      {"meaning", quote_roff(option->get_description())}});
    }
  }
}

void add_verb_rows(std::vector<TemplateValues>& rows, const CLI::App& verb) {
  const auto usage = CLI::Formatter().make_usage(&verb, "ompiup " + verb.get_name());
  rows.push_back({{"heading", quote_roff(trim(usage.substr(usage.find("ompiup"))))},
                  {"text", quote_roff(verb.get_description() + ".")}});
  add_option_rows(rows, verb);
  for (const auto& line : lines(verb.get_footer())) {
    rows.push_back({{line.starts_with(' ') ? "example" : "paragraph", quote_roff(trim(line))}});
  }
}

} // namespace

PlainAction define_man(CLI::App& verb) {
  verb.description("Print the manual page");
  verb.footer("Example:\n  ompiup man | man -l -");
  return [](const CLI::App& program, const Console& console, const Strings&) {
    TemplateData data{.values = {{"version", OMPIUP_VERSION}}};
    add_option_rows(data.lists["options"], program);
    for (const auto* each : public_verbs(program)) {
      add_verb_rows(data.lists["commands"], *each);
    }
    // The template's sections leave empty lines, which roff would print.
    const auto page = lines(render(recipe::Assets().get("share/ompiup.1.mustache").text, data));
    console.print_document(join(page, "\n") + "\n");
  };
}

} // namespace ompiup::cli
