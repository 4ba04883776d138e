#include "cli/verbs.hpp"
#include "sync/mirror.hpp"

namespace ompiup::cli {

Action define_fetch(CLI::App& verb) {
  struct Arguments {
    Strings specs;
    std::string directory;
  };
  auto arguments = std::make_shared<Arguments>();
  verb.description("Make a mirror for a site with no internet");
  verb.footer("Example:\n  ompiup fetch --to /media/mirror\n  ompiup sync --offline --mirror /media/mirror");
  verb.add_option("SPEC", arguments->specs, "by default all that the profile installs")->type_name("");
  verb.add_option("--to", arguments->directory, "the mirror; it is added to")->required()->type_name("DIR");
  return [arguments](const Invocation& call) {
    std::vector<profile::Spec> specs;
    std::ranges::transform(arguments->specs, std::back_inserter(specs), profile::Spec::parse);
    const auto directory = normal_path(arguments->directory);
    Json json{{"mirror", directory}, {"sources", Json::array()}};
    auto code = ExitCode::ok;
    std::vector<Strings> rows;
    for (const auto& [spec, file, failure] : sync::fill_mirror(call.context, specs, directory)) {
      json["sources"].push_back({{"spec", spec}, {"file", failure ? Json() : Json(file)}});
      rows.push_back({spec, failure ? "failed" : file.string()});
      if (failure) {
        call.console.error(*failure);
        json.emplace("error", error_json(*failure));
        if (code == ExitCode::ok) {
          code = failure->code;
        }
      }
    }
    call.console.print_table(rows);
    call.console.print_json(json);
    return static_cast<int>(code);
  };
}

} // namespace ompiup::cli
