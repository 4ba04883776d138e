#include "os/mounts.hpp"

#include "base/error.hpp"
#include "os/files.hpp"

#include <mntent.h>

#include <climits>
#include <memory>

namespace ompiup::os {

Paths mounts_within(const fs::path& directory) {
  const std::unique_ptr<FILE, int (*)(FILE*)> table(setmntent("/proc/self/mounts", "re"), endmntent);
  if (!table || is_link(directory) || !is_dir(directory)) {
    return {};
  }
  const auto real = real_path(directory);
  Paths mounts;
  mntent entry{};
  std::vector<char> line(std::size_t{8} * PATH_MAX);
  while (getmntent_r(table.get(), &entry, line.data(), static_cast<int>(line.size())) != nullptr) {
    if (is_within(entry.mnt_dir, real)) {
      mounts.emplace_back(entry.mnt_dir);
    }
  }
  return mounts;
}

void require_no_mounts(const fs::path& directory) {
  if (const auto mounts = mounts_within(directory); !mounts.empty()) {
    throw Error(ExitCode::cannot_build, "holds-mount",
                fmt::format("a file system is mounted on `{}`, so `{}` is neither moved nor deleted", mounts.front(),
                            directory),
                "unmount it, and run the command again");
  }
}

} // namespace ompiup::os
