#include "build/fast/config_status.hpp"

#include "base/error.hpp"
#include "base/pattern.hpp"
#include "os/files.hpp"
#include "os/parallel.hpp"

namespace ompiup::build {

void run_config_status(const Workplace& place, int jobs) {
  const auto script = os::read_file(place.source / "config.status", std::size_t{256} << 20);
  const auto outputs = [&](const char* kind) {
    Strings names;
    for (const auto& entry : words(Pattern(fmt::format(R"re(^config_{}="([^"]*)")re", kind)).capture(script))) {
      names.push_back(entry.substr(0, entry.find(':')));
    }
    return names;
  };
  const auto create = [&](const Strings& names) {
    // Given no names, config.status would write every file.
    if (names.empty()) {
      return;
    }
    os::Command command{.arguments = {"./config.status"}, .environment = place.environment, .directory = place.source};
    append(command.arguments, names);
    if (const auto outcome = os::capture(command); !outcome.ok()) {
      throw Error({.code = ExitCode::cannot_build,
                   .id = "configure-failed",
                   .message = "config.status " + outcome.describe(),
                   .details = lines(outcome.err)});
    }
  };

  std::vector<Strings> shares(static_cast<std::size_t>(jobs));
  std::size_t dealt = 0;
  for (const auto& file : outputs("files")) {
    shares[dealt++ % shares.size()].push_back(file);
  }
  os::for_each_index(shares.size(), jobs, [&](std::size_t share) { create(shares[share]); });
  auto rest = outputs("headers");
  append(rest, outputs("links"));
  append(rest, outputs("commands"));
  create(rest);
}

} // namespace ompiup::build
