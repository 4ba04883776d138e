#include "purge/system_package.hpp"

#include "base/error.hpp"
#include "base/pattern.hpp"
#include "os/files.hpp"
#include "os/process.hpp"

namespace ompiup::purge {
namespace {

constexpr std::chrono::seconds k_package_query_timeout{30};
constexpr const char* k_package_hint =
    "nothing was moved; reinstall or remove the package with the package manager, and "
    "give your own Open MPI a prefix to itself with `ompiup install`";

// Each prints `PACKAGE: PATH` for a file that it owns.
struct PackageQuery {
  Strings arguments;
  bool takes_globs = false;
  int worst_answer = 0; // the highest exit status that only means "not owned"
};

void ask_package_manager(const PackageQuery& query, const Paths& files, os::Environment environment) {
  static const Pattern k_glob_character(R"([][*?\\])");
  static const Pattern k_owned(R"((\S+(?:, \S+)*): (/.*))");
  environment.set("LC_ALL", "C");
  os::Command command{.arguments = query.arguments, .environment = environment, .timeout = k_package_query_timeout};
  for (const auto& file : files) {
    command.arguments.push_back(query.takes_globs ? k_glob_character.replace(file.string(), R"(\\\0)") : file.string());
  }
  const auto outcome = os::capture(command);
  for (const auto& line : lines(outcome.out)) {
    if (const auto owned = k_owned.parse(line); owned && contains(files, fs::path(owned->back()))) {
      throw Error(ExitCode::failure, "system-package",
                  fmt::format("`{}` belongs to the system package {}", owned->back(), owned->front()), k_package_hint);
    }
  }
  if (outcome.end != os::Outcome::End::exited || outcome.code > query.worst_answer) {
    throw Error(ExitCode::failure, "package-query-failed",
                fmt::format("cannot tell whether a system package owns these files: `{}` {}", query.arguments.front(),
                            outcome.describe()),
                "nothing was moved; try again when the package manager answers");
  }
}

} // namespace

void refuse_system_prefix(const fs::path& prefix) {
  if (const auto real = os::real_path(prefix); real == "/" || real == "/usr") {
    throw Error(ExitCode::failure, "system-package", fmt::format("`{}` belongs to the system's packages", real),
                k_package_hint);
  }
}

void refuse_packaged_files(const Paths& files, const os::Environment& environment) {
  // rpm exits with the number of files that it does not own.
  const std::array<PackageQuery, 2> queries{
      {{.arguments = {"dpkg-query", "-S"}, .takes_globs = true, .worst_answer = 1},
       {.arguments = {"rpm", "-qf", "--queryformat", "[%{=NAME}: %{FILENAMES}\\n]"}, .worst_answer = 255}}};
  for (const auto& query : queries) {
    // Debian's rpm knows no package, and makes an empty database in the home of whoever asks.
    if (query.arguments.front() == "rpm" && os::is_file("/etc/debian_version")) {
      continue;
    }
    if (!files.empty() && environment.find_program(query.arguments.front())) {
      ask_package_manager(query, files, environment);
    }
  }
}

} // namespace ompiup::purge
