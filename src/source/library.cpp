#include "source/library.hpp"

#include "base/render.hpp"
#include "os/files.hpp"
#include "os/hash.hpp"
#include "source/archive_cache.hpp"

namespace ompiup::source {

Resolved resolve_library(const recipe::LibraryRecipe& recipe, const Version& version, const Origins& origins) {
  const TemplateData release{.values = {{"version", version.text()}, {"series", version.series()}}};
  const auto url = render(recipe.url, release);
  Resolved resolved{.pinned_spec = fmt::format("{}=build:{}", recipe.name, version.text()),
                    .version = version,
                    .identity = "sha256:" + recipe.checksums.at(version),
                    .is_library = true,
                    .file_name = recipe.file.empty() ? fs::path(url).filename().string() : render(recipe.file, release),
                    .sha256s = {recipe.checksums.at(version)}};
  resolved.locations = origins.mirror_locations(resolved.file_name);
  const auto repack = recipe.repacks.find(version.text());
  if (repack != recipe.repacks.end()) {
    resolved.sha256s.push_back(repack->second.sha256);
    resolved.placeholders = repack->second.lacks;
    if (!repack->second.within.empty()) {
      resolved.subdirectories[repack->second.sha256] = repack->second.within;
    }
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

Resolved resolve_packed_library(const fs::path& archive, const Version& version) {
  return {.spec = profile::Spec::parse(archive.string()),
          .version = version,
          .identity = "sha256:" + os::hash_file(archive),
          .is_library = true,
          .file_name = archive.filename().string(),
          .locations = {{Location::Kind::given, archive.string()}}};
}

bool is_at_hand(const Resolved& library, const fs::path& cache) {
  return ArchiveCache(cache).find(library) ||
         std::ranges::any_of(library.locations, [](const Location& each) { return os::is_file(each.address); });
}

bool is_packaged(const Resolved& library) {
  return std::ranges::count(library.locations, Location::Kind::distro, &Location::kind) > 0;
}

} // namespace ompiup::source
