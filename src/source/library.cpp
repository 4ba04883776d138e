#include "source/library.hpp"

#include "base/render.hpp"
#include "os/files.hpp"
#include "source/archive_cache.hpp"

#include <ranges>

namespace ompiup::source {

Resolved resolve_library(const recipe::LibraryRecipe& recipe, const Version& version, const Origins& origins) {
  const auto url = render(recipe.url, {.values = {{"version", version.text()}}});
  Resolved resolved{.pinned_spec = fmt::format("{}=build:{}", recipe.name, version.text()),
                    .version = version,
                    .identity = "sha256:" + recipe.checksums.at(version),
                    .is_library = true,
                    .file_name = fs::path(url).filename().string(),
                    .sha256s = {recipe.checksums.at(version)}};
  resolved.locations = origins.mirror_locations(resolved.file_name);
  const auto repack = recipe.repacks.find(version.text());
  if (repack != recipe.repacks.end()) {
    resolved.sha256s.push_back(repack->second.sha256);
    resolved.placeholders = repack->second.lacks;
    append(resolved.locations, origins.mirror_locations(fs::path(repack->second.path).filename().string()));
  }
  if (origins.settings().upstream) {
    resolved.locations.push_back({Location::Kind::upstream, url});
  }
  if (repack != recipe.repacks.end()) {
    append(resolved.locations, origins.distro_locations(repack->second.path));
  }
  resolved.hint_if_missing = "copy the archive to a directory and give that as --mirror";
  for (const auto& entry : recipe.repacks) {
    resolved.hint_if_missing +=
        entry.first == version.text()
            ? ""
            : fmt::format("; a Debian mirror has `--with {}=build:{}`", recipe.name, entry.first);
  }
  return resolved;
}

Version newest_library(const recipe::LibraryRecipe& recipe, const Origins& origins, const fs::path& cache,
                       const std::vector<Version>& built) {
  const auto is_here = [&](const Resolved& resolved) {
    return contains(built, resolved.version) || ArchiveCache(cache).find(resolved) ||
           std::ranges::any_of(resolved.locations, [](const Location& each) { return os::is_file(each.address); });
  };
  const auto is_packaged = [](const Resolved& resolved) {
    return std::ranges::count(resolved.locations, Location::Kind::distro, &Location::kind) > 0;
  };
  const bool has_upstream = origins.settings().upstream && !origins.settings().offline;
  for (const auto& suits : std::array<std::function<bool(const Resolved&)>, 2>{is_here, is_packaged}) {
    for (auto entry = recipe.checksums.rbegin(); !has_upstream && entry != recipe.checksums.rend(); ++entry) {
      if (suits(resolve_library(recipe, entry->first, origins))) {
        return entry->first;
      }
    }
  }
  return recipe.checksums.rbegin()->first;
}

} // namespace ompiup::source
