#include "tree/manifest.hpp"

#include "os/files.hpp"
#include "os/hash.hpp"
#include "tree/stored_json.hpp"

namespace ompiup::tree {
namespace {

constexpr int k_manifest_format = 1;

fs::path manifest_file(const fs::path& tree) { return tree / k_metadata / "manifest.json"; }

ManifestEntry describe_entry(const fs::path& file, const struct stat& status) {
  if (S_ISREG(status.st_mode)) {
    return {.size = static_cast<std::uint64_t>(status.st_size), .sha256 = os::hash_file(file)};
  }
  return {.target = os::link_target(file).string()};
}

void each_content(const fs::path& tree, const fs::path& below, const os::Visitor& visit) {
  if (!os::is_dir(tree / below)) {
    return;
  }
  os::walk(tree / below, [&](const fs::path& relative, const struct stat& status) {
    if (!S_ISDIR(status.st_mode) && !is_within(below / relative, k_metadata)) {
      visit(below / relative, status);
    }
  });
}

} // namespace

Manifest Manifest::scan(const fs::path& tree) {
  Manifest manifest;
  each_content(tree, {}, [&](const fs::path& relative, const struct stat& status) {
    manifest.files[relative] = describe_entry(tree / relative, status);
  });
  return manifest;
}

std::optional<Manifest> Manifest::read(const fs::path& tree) {
  if (!os::is_present(manifest_file(tree))) {
    return std::nullopt;
  }
  Manifest manifest;
  read_stored(manifest_file(tree), k_manifest_format, [&](const Json& json) {
    for (const auto& [path, entry] : json.at("files").get_ref<const Json::object_t&>()) {
      manifest.files[from_stored_name(path)] = {.size = entry.value("size", std::uint64_t{0}),
                                                .sha256 = entry.value("sha256", ""),
                                                .target = from_stored_name(entry.value("link", "")).string()};
    }
  });
  return manifest;
}

void Manifest::write(const fs::path& tree) const {
  auto entries = Json::object();
  for (const auto& [path, entry] : files) {
    entries[to_stored_name(path)] = entry.target.empty() ? Json{{"size", entry.size}, {"sha256", entry.sha256}}
                                                         : Json{{"link", to_stored_name(entry.target)}};
  }
  os::write_file(manifest_file(tree), json_text({{"format", k_manifest_format}, {"files", entries}}, -1));
}

std::string Manifest::binaries_digest() const {
  std::string listing;
  for (const auto& [path, entry] : files) {
    if (!is_within(path, k_settings)) {
      listing += fmt::format("{} {} {}\n", entry.sha256, entry.target, path);
    }
  }
  return os::sha256(listing);
}

Paths Manifest::missing_or_resized(const fs::path& tree) const {
  Paths paths;
  for (const auto& [path, entry] : files) {
    const auto status = os::link_status(tree / path);
    if (!status || (entry.target.empty() && static_cast<std::uint64_t>(status->st_size) != entry.size)) {
      paths.push_back(path);
    }
  }
  return paths;
}

bool Manifest::is_complete(const fs::path& tree) const {
  return std::ranges::all_of(missing_or_resized(tree), [&](const fs::path& file) {
    return is_within(file, k_settings) && os::is_present(tree / file);
  });
}

Paths Manifest::added_or_changed(const fs::path& tree, const fs::path& below) const {
  Paths paths;
  each_content(tree, below, [&](const fs::path& relative, const struct stat& status) {
    const auto listed = files.find(relative);
    if (listed == files.end() || listed->second != describe_entry(tree / relative, status)) {
      paths.push_back(relative);
    }
  });
  return paths;
}

} // namespace ompiup::tree
