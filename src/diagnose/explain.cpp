#include "diagnose/explain.hpp"

#include "base/error.hpp"
#include "os/archive.hpp"
#include "os/files.hpp"

namespace ompiup::diagnose {

Explanation explain_file(const recipe::Recipes& recipes, const recipe::Assets& assets, const fs::path& file,
                         const std::optional<Version>& release) {
  if (file != "-" && (!os::is_present(file) || os::is_dir(file))) {
    throw Error(ExitCode::usage, "no-log", fmt::format("there is no log file `{}`", file),
                "check the path, or pipe the log to `ompiup explain -`");
  }
  Explainer explainer(recipes, assets);
  os::read_uncompressed(file == "-" ? fs::path() : file, [&](std::string_view block) { explainer.feed(block); });
  return explainer.finish(release);
}

Explanation explain_text(const recipe::Recipes& recipes, const recipe::Assets& assets, std::string_view log,
                         const std::optional<Version>& release) {
  Explainer explainer(recipes, assets);
  explainer.feed(log);
  return explainer.finish(release);
}

} // namespace ompiup::diagnose
