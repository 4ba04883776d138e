#include "transfer/tree_archive.hpp"

#include "base/error.hpp"
#include "base/json.hpp"
#include "base/quote.hpp"
#include "os/archive.hpp"
#include "os/files.hpp"
#include "tree/manifest.hpp"

namespace ompiup::transfer {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Place, former, in_tree)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ArchiveIndex, name, version, machine, processor_features, places, bytes)

namespace {

constexpr int k_archive_format = 1;
constexpr const char* k_index_name = "export.json";

[[noreturn]] void refuse_damaged(const fs::path& archive, const std::string& how, const Strings& details = {}) {
  throw Error({.code = ExitCode::no_source,
               .id = "bad-archive",
               .message = fmt::format("`{}` is damaged: {}", archive, how),
               .hint = "copy it again, or export it again; nothing was changed",
               .details = details});
}

void require_size_within_limit(const fs::path& archive, std::uint64_t bytes) {
  if (bytes > os::k_max_unpacked_bytes) {
    throw Error(ExitCode::no_source, "unsafe-archive",
                fmt::format("the tree of `{}` has {}, and the limit is {}", archive, format_bytes(bytes),
                            format_bytes(os::k_max_unpacked_bytes)),
                "take what does not belong to Open MPI out of the install, and export it again");
  }
}

} // namespace

void pack_tree(const fs::path& directory, ArchiveIndex index, const fs::path& archive) {
  const auto manifest = tree::Manifest::scan(directory);
  for (const auto& [file, entry] : manifest.files) {
    index.bytes += entry.size;
  }
  require_size_within_limit(archive.filename(), index.bytes);
  fs::create_directories(directory / tree::k_metadata);
  manifest.write(directory);
  Json json = index;
  json["format"] = k_archive_format;
  os::write_file(directory / tree::k_metadata / k_index_name, json_text(json));
  os::pack_archive(directory, archive);
}

ArchiveIndex read_index(const fs::path& archive) {
  if (!os::is_file(archive)) {
    throw Error(ExitCode::no_source, "no-source", fmt::format("there is no file `{}`", archive),
                "name an archive that `ompiup export NAME --as tar` made");
  }
  if (archive.extension() == ".deb" || archive.extension() == ".rpm") {
    throw Error(ExitCode::no_source, "bad-archive", fmt::format("`{}` is a system package", archive),
                "install it with apt or dnf; `import` takes what `ompiup export NAME --as tar` makes");
  }
  const auto text = os::read_top_file(archive, k_index_name);
  if (!text) {
    throw Error(ExitCode::no_source, "bad-archive", fmt::format("`{}` was not made by `ompiup export`", archive),
                fmt::format("if it holds Open MPI's source, run `ompiup install {}`", quote_sh(archive.string())));
  }
  try {
    const auto json = Json::parse(*text);
    if (const int format = json.at("format"); format > k_archive_format) {
      throw Error(ExitCode::no_source, "newer-format",
                  fmt::format("`{}` has format {}, and this ompiup reads up to {}", archive, format, k_archive_format),
                  "import it with the newer ompiup that exported it");
    }
    auto index = json.get<ArchiveIndex>();
    require_size_within_limit(archive, index.bytes);
    return index;
  } catch (const Json::exception&) {
    refuse_damaged(archive, "its index cannot be read");
  }
}

std::string unpack_tree(const fs::path& archive, const ArchiveIndex& index, const fs::path& directory) {
  constexpr std::size_t k_shown = 10;
  os::unpack_archive(archive, directory, index.bytes + os::k_max_text_file); // the rest is for the manifest
  os::check_compression(archive);
  std::optional<tree::Manifest> manifest;
  try {
    manifest = tree::Manifest::read(directory);
  } catch (const Error&) { // NOLINT(bugprone-empty-catch): its advice is for an install
  }
  if (!manifest) {
    refuse_damaged(archive, "its list of sums cannot be read");
  }
  Strings wrong;
  for (const auto& files : {manifest->missing_or_resized(directory), manifest->added_or_changed(directory)}) {
    for (const auto& file : files) {
      if (wrong.size() < k_shown) {
        append_unique(wrong, file.string());
      }
    }
  }
  if (!wrong.empty()) {
    refuse_damaged(archive, "these files are missing, are not listed, or do not match their sums", wrong);
  }
  // Unpacking has kept links within `directory`, but only the tree goes on.
  const auto tree = os::real_path(directory) / k_archived_tree;
  for (const auto& [file, entry] : manifest->files) {
    const auto target = normal_path(entry.target, (tree.parent_path() / file).parent_path());
    const bool climbs_out = has_text(entry.target + "/", fmt::format("../{}/", k_archived_tree));
    if (!entry.target.empty() && (file == k_archived_tree || climbs_out || !is_within(target, tree) ||
                                  !is_within(os::real_path(directory / file), tree))) {
      throw Error(ExitCode::no_source, "unsafe-archive",
                  fmt::format("refusing to import `{}`: its link `{}` leaves the tree", archive, file),
                  "get the archive again from a source that you trust");
    }
  }
  return manifest->binaries_digest();
}

} // namespace ompiup::transfer
