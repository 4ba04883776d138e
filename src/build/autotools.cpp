#include "build/autotools.hpp"

#include "base/error.hpp"
#include "build/preflight.hpp"
#include "os/files.hpp"
#include "os/process.hpp"

namespace ompiup::build {
namespace {

std::optional<Version> version_of_autoconf(const fs::path& program, const os::Environment& environment) {
  const auto answer = os::ask({program.string(), "--version"}, environment, std::chrono::seconds(30));
  return Version::parse(Pattern(R"(\(GNU Autoconf\) (\d[\d.]*))").capture(answer.out));
}

} // namespace

fs::path find_autoconf(const recipe::BuildNeeds& needs, const os::Environment& environment) {
  auto other_tools = needs.autogen_tools;
  if (needs.autoconf.text().empty()) {
    require_tools(other_tools, environment);
    return environment.find_program("autoconf").value_or(fs::path());
  }
  std::erase(other_tools, "autoconf");
  require_tools(other_tools, environment);
  Strings unsuitable;
  for (const char* name : {"autoconf", "autoconf[0-9]*", "autoconf-[0-9]*"}) {
    for (const auto& directory : environment.paths("PATH")) {
      for (const auto& program : os::expand_glob(directory, name)) {
        const auto version = version_of_autoconf(program, environment);
        if (version && needs.autoconf.contains(*version)) {
          return program;
        }
        append_unique(unsuitable, fmt::format("{} is {}", os::real_path(program),
                                              version ? version->text() : "of no known version"));
      }
    }
  }
  throw Error(
      {.code = ExitCode::cannot_build,
       .id = "missing-tool",
       .message = fmt::format("this source has to be regenerated, which takes Autoconf {}, and none is on PATH",
                              needs.autoconf.text()),
       .hint =
           "install Autoconf 2.69 (Debian's package is autoconf2.69), or build the release's archive, which needs none",
       .details = unsuitable});
}

void prefer_autoconf(const fs::path& autoconf, const fs::path& directory, os::Environment& environment) {
  if (autoconf.empty() || environment.find_program("autoconf") == autoconf) {
    return;
  }
  const auto suffix = autoconf.filename().string().substr(std::string_view("autoconf").size());
  fs::create_directories(directory);
  for (const std::string name : {"autoconf", "autoheader", "autom4te", "autoreconf"}) {
    os::replace_link(directory / name, autoconf.parent_path() / (name + suffix));
  }
  environment.prepend_path("PATH", directory);
}

} // namespace ompiup::build
