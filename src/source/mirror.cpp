#include "base/json.hpp"
#include "os/archive.hpp"
#include "os/files.hpp"
#include "os/hash.hpp"
#include "os/tree.hpp"
#include "source/archive_cache.hpp"
#include "source/git.hpp"
#include "source/source.hpp"

namespace ompiup::source {
namespace {

[[noreturn]] void refuse_to_overwrite(const fs::path& file, const std::string& how_it_differs) {
  throw Error(ExitCode::failure, "file-exists", fmt::format("`{}` exists already, and {}", file, how_it_differs),
              "move it away, or fetch to another directory");
}

// The two index files have the form of upstream's own, so that a mirror vouches for its archives and knows its newest
// releases. A file that is not exactly as these functions write it is someone else's.
std::string build_info_text(const std::map<std::string, std::string>& sums) {
  Json files = Json::object();
  for (const auto& [name, sha256] : sums) {
    files[name] = {{"sha256", sha256}};
  }
  return json_text({{"files", files}});
}

std::string release_index_text(const Strings& releases) {
  return json_text({{"series", Json::array({Json{{"releases", releases}}})}});
}

void add_to_build_info(const fs::path& archive, const std::string& sha256) {
  const auto file = archive.parent_path() / fmt::format("build-openmpi-{}.json", profile::label_of_archive(archive));
  const auto name = archive.filename().string();
  const auto text = os::try_read(file).value_or("");
  const auto json = Json::parse(text, nullptr, false);
  std::map<std::string, std::string> sums;
  if (json.contains("files")) {
    for (const auto& entry : json["files"].items()) {
      if (entry.value().contains("sha256") && entry.value()["sha256"].is_string()) {
        sums[entry.key()] = entry.value()["sha256"];
      }
    }
  }
  if (sums.contains(name) && to_lower(sums[name]) == sha256) {
    return;
  }
  if (sums.contains(name) || (os::is_present(file) && text != build_info_text(sums))) {
    refuse_to_overwrite(file, "does not give this archive's checksum");
  }
  sums[name] = sha256;
  os::replace_file(file, build_info_text(sums));
}

void add_to_release_index(const fs::path& archive, Progress& progress) {
  const auto file = archive.parent_path() / "software/ompi/releases.json";
  const auto release = profile::label_of_archive(archive);
  const auto text = os::try_read(file).value_or("");
  auto releases = Pattern(R"re("(\d+\.\d[^"]*)")re").capture_all(text);
  if (!Version::parse(release) || !profile::branch_of_snapshot(release).empty() || contains(releases, release)) {
    return;
  }
  if (os::is_present(file) && text != release_index_text(releases)) {
    progress.finding(
        {.id = "index-kept",
         .cause = fmt::format("`{}` is not ompiup's, so it stays as it is and does not list {}", file, release),
         .fix = "add the release to it, if `latest` or a series is to mean that release"});
    return;
  }
  releases.push_back(release);
  fs::create_directories(file.parent_path());
  os::replace_file(file, release_index_text(releases));
}

} // namespace

void Source::pack_unpacked(const fs::path& archive) {
  const os::TemporaryDirectory draft(archive.parent_path(), ".draft-");
  os::pack_archive(unpack(draft.path()).directory, draft.path() / "archive");
  fs::rename(draft.path() / "archive", archive);
}

bool Source::pack(const fs::path& archive) {
  fetch();
  if (m_archive.empty()) {
    pack_unpacked(archive); // a tree rather than a repository, since its submodules live in others
  } else {
    const os::TemporaryDirectory draft(archive.parent_path(), ".draft-");
    copy_archive(draft.path() / "archive");
    fs::rename(draft.path() / "archive", archive);
  }
  return !m_resolved.commit.empty();
}

fs::path Source::copy_to_mirror(const fs::path& directory) {
  fetch();
  if (m_resolved.spec.kind == profile::Spec::Kind::git) {
    auto file = directory / commit_archive_name(m_resolved.commit);
    if (!os::is_file(file)) {
      pack(file);
    }
    return file;
  }
  // The cache finds an archive by its checksum, so it may hold a release as the nameless download of a URL.
  const bool is_nameless =
      m_resolved.spec.kind == profile::Spec::Kind::url || m_archive.filename() == k_download_of_url;
  auto file = directory / (is_nameless ? m_resolved.file_name : m_archive.filename());
  if (os::is_present(file) && !(os::is_file(file) && os::hash_file(file) == m_provenance.sha256)) {
    refuse_to_overwrite(file, "is another archive than the one that was fetched");
  }
  const bool is_indexed = m_resolved.spec.kind != profile::Spec::Kind::url && !profile::label_of_archive(file).empty();
  if (is_indexed) {
    add_to_build_info(file, m_provenance.sha256);
  }
  if (!os::is_present(file)) {
    pack(file);
  }
  if (is_indexed) {
    add_to_release_index(file, m_progress);
  }
  return file;
}

} // namespace ompiup::source
