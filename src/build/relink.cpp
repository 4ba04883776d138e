#include "build/relink.hpp"

#include "base/error.hpp"
#include "os/elf.hpp"
#include "os/files.hpp"
#include "tree/tree.hpp"

namespace ompiup::build {

void check_relinks(const fs::path& source, const fs::path& staged, const fs::path& prefix) {
  if (!os::is_dir(prefix)) {
    return;
  }
  std::map<fs::path, Strings> needed_before;
  os::walk(source, [&](const fs::path& relative, const struct stat& status) {
    if (S_ISREG(status.st_mode) && relative.parent_path().filename() == ".libs" && relative.extension() != ".o") {
      append(needed_before[relative.filename()], os::read_linkage(source / relative).value_or(os::Linkage{}).needed);
    }
  });
  const auto live_libdir = prefix / tree::library_directory(prefix);
  os::walk(staged, [&](const fs::path& relative, const struct stat& status) {
    const auto before = needed_before.find(relative.filename());
    if (!S_ISREG(status.st_mode) || before == needed_before.end()) {
      return;
    }
    for (const auto& library : os::read_linkage(staged / relative).value_or(os::Linkage{}).needed) {
      if (!contains(before->second, library) && os::is_present(live_libdir / library) &&
          !os::is_present(staged / tree::library_directory(staged) / library)) {
        throw Error(
            ExitCode::cannot_build, "live-relink",
            fmt::format("`make install` linked `{}` against `{}` of the live tree", relative, live_libdir / library),
            "drop any -L flag that names the prefix, or install under another --name");
      }
    }
  });
}

} // namespace ompiup::build
