#include "cli/verbs.hpp"
#include "manage/verification.hpp"

namespace ompiup::cli {

Action define_compare(CLI::App& verb) {
  verb.description("Check that two builds have the same files, configuration, components and machine code");
  verb.footer("Example:\n  ompiup install 5.0.7 --plain --force --no-publish && ompiup compare 5.0.7 5.0.7@2");
  const auto first = add_name(verb, "GENERATION", "an install, or NAME@N");
  const auto second = add_name(verb, "OTHER", "another; code matches only if the prefixes are alike");
  return [first, second](const Invocation& call) {
    constexpr std::size_t k_shown = 20;
    Json json{{"same", true}, {"aspects", Json::array()}};
    std::vector<Strings> rows;
    for (const auto& each : manage::compare_installs(call.context, install::Reference::parse(*first),
                                                     install::Reference::parse(*second))) {
      json["aspects"].push_back({{"id", each.aspect}, {"compared", each.compared}, {"differences", each.differences}});
      json["same"] = json["same"] && each.differences.empty();
      rows.push_back(
          {each.aspect, fmt::format("{} compared, {}", each.compared, counted(each.differences.size(), "difference"))});
      for (std::size_t i = 0; i < std::min(k_shown, each.differences.size()); ++i) {
        rows.push_back({"", each.differences[i]});
      }
    }
    call.console.print_json(json);
    call.console.print_table(rows);
    return static_cast<int>(json["same"] ? ExitCode::ok : ExitCode::check_failed);
  };
}

} // namespace ompiup::cli
