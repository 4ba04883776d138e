#include "deploy/explain.hpp"

#include "os/archive.hpp"
#include "os/files.hpp"

namespace ompiup::deploy {

diagnose::Explanation explain_file(const Context& context, const fs::path& file,
                                   const std::optional<Version>& release) {
  if (file != "-" && (!os::is_present(file) || os::is_dir(file))) {
    throw Error(ExitCode::usage, "no-log", fmt::format("there is no log file `{}`", file),
                "check the path, or pipe the log to `ompiup explain -`");
  }
  diagnose::Explainer explainer(context.recipes, context.assets);
  os::read_uncompressed(file == "-" ? fs::path() : file, [&](std::string_view block) { explainer.feed(block); });
  return explainer.finish(release);
}

diagnose::Explanation explain_text(const Context& context, std::string_view log,
                                   const std::optional<Version>& release) {
  diagnose::Explainer explainer(context.recipes, context.assets);
  explainer.feed(log);
  return explainer.finish(release);
}

} // namespace ompiup::deploy
