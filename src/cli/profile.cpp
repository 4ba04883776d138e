#include "base/quote.hpp"
#include "cli/verbs.hpp"
#include "profile/settings_in_effect.hpp"

namespace ompiup::cli {
namespace {

int print_profile(const Invocation& call) {
  Json json{{"files", call.context.profile.files}, {"values", Json::array()}};
  std::vector<Strings> rows;
  Strings open; // the keys whose headings stand above
  for (const auto& setting : profile::settings_in_effect(call.context.profiles)) {
    json["values"].push_back({{"key", join(setting.path, ".")}, {"value", setting.value}, {"origin", setting.origin}});
    const Strings headings(setting.path.begin(), setting.path.end() - (setting.is_item ? 0 : 1));
    const auto shared = std::ranges::mismatch(headings, open).in1 - headings.begin();
    for (auto depth = static_cast<std::size_t>(shared); depth < headings.size(); ++depth) {
      rows.push_back({fmt::format("{:{}}{}:", "", 2 * depth, headings[depth])});
    }
    open = headings;
    rows.push_back(
        {std::string(2 * headings.size(), ' ') + (setting.is_item ? "- " : setting.path.back() + ": ") + setting.value,
         "# " + setting.origin});
  }
  call.console.print_table(rows);
  call.console.print_json(json);
  return 0;
}

} // namespace

Action define_profile(CLI::App& verb) {
  verb.description("Print the profile in effect, and where each value came from");
  verb.footer("Example:\n  ompiup profile --profile mofed-slurm");
  return print_profile;
}

} // namespace ompiup::cli
