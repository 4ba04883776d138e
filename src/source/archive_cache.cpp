#include "source/archive_cache.hpp"

#include "os/archive.hpp"
#include "os/files.hpp"
#include "os/hash.hpp"
#include "os/lock.hpp"
#include "os/tree.hpp"

namespace ompiup::source {
namespace {

constexpr const char* k_origin_file = ".origin";

// Why `file` is not the archive that is wanted; null if it is.
std::optional<FetchProblem> fault_of(const fs::path& file, const std::string& sha256, const Resolved& resolved) {
  using enum FetchProblem::Kind;
  if (contains(resolved.sha256s, sha256)) {
    return std::nullopt;
  }
  if (os::is_html_page(file)) {
    return FetchProblem{spoiled, "it is an HTML page, not an archive; a proxy or a login portal may have answered"};
  }
  if (!resolved.sha256s.empty()) {
    return FetchProblem{wrong_checksum,
                        fmt::format("wrong checksum: its {} have the sha256 {}, not {}",
                                    format_bytes(fs::file_size(file)), sha256, join(resolved.sha256s, " or "))};
  }
  if (!resolved.sha1.empty() && os::hash_file(file, os::Hash::sha1) != resolved.sha1) {
    return FetchProblem{wrong_checksum, "wrong checksum: its sha1 is not " + resolved.sha1};
  }
  try {
    if (resolved.sha1.empty()) {
      os::read_top_file(file, ""); // reads every entry
      os::check_compression(file);
    }
    return std::nullopt;
  } catch (const Error& error) {
    return FetchProblem{spoiled, replace_all(error.what(), fmt::format("`{}`", file), "it")};
  }
}

[[noreturn]] void fail_to_fetch(const Resolved& resolved, Origins& origins) {
  const auto failures = origins.take_problems();
  auto problems = texts_of(failures);
  const auto spoiled =
      std::ranges::find_if(failures, [](const auto& each) { return each.kind != FetchProblem::Kind::not_had; });
  if (spoiled != failures.end()) {
    throw Error({.code = ExitCode::no_source,
                 .id = spoiled->kind == FetchProblem::Kind::wrong_checksum ? "checksum-mismatch" : "bad-archive",
                 .message = "cannot use " + spoiled->text,
                 .hint = "replace that copy, or try another mirror; for an archive that you changed on purpose, give "
                         "its path or its --sha256, or take its entry out of ompiup.lock",
                 .details = problems.size() > 1 ? problems : Strings{}});
  }
  for (const auto& directory : origins.mirror_directories()) {
    problems.push_back(
        fmt::format("{}: {}", directory, os::is_dir(directory) ? "it has no such archive" : "this is not a directory"));
  }
  throw Error({.code = ExitCode::no_source,
               .id = "source-not-found",
               .message = fmt::format("cannot get {}{}", resolved.file_name,
                                      origins.settings().offline ? " with --offline" : ""),
               .hint = resolved.hint_if_missing.empty()
                           ? "copy the archive here and give its path, or its directory as --mirror"
                           : resolved.hint_if_missing,
               .details = problems});
}

} // namespace

std::optional<Archive> ArchiveCache::find(const Resolved& resolved) const {
  Paths files;
  for (const auto& sha256 : resolved.sha256s) {
    append(files, os::expand_glob(m_directory / sha256, "*"));
  }
  // A release's or snapshot's name is never used twice, but a URL may give something new each time.
  if (resolved.sha256s.empty() && resolved.spec.kind != profile::Spec::Kind::url) {
    for (const auto& file : os::expand_glob(m_directory, "*/" + fs::path(resolved.file_name).stem().string() + ".*")) {
      files.push_back(file);
    }
  }
  for (const auto& file : files) {
    const auto entry = file.parent_path();
    if (const auto sha256 = os::hash_file(file); sha256 == entry.filename() && !fault_of(file, sha256, resolved)) {
      return Archive{
          .path = file, .sha256 = sha256, .origin = os::try_read(entry / k_origin_file).value_or("the cache")};
    }
  }
  return std::nullopt;
}

std::optional<Archive> ArchiveCache::download(const Resolved& resolved, const Location& location, Origins& origins,
                                              Progress& progress) const {
  fs::create_directories(m_directory);
  const auto stem = m_directory / os::sha256(location.address).substr(0, 16);
  const auto lock = os::Lock::acquire(
      stem.string() + ".lock", [&](const auto& holder) { progress.note("wait", "for the download by " + holder); });
  if (auto archive = find(resolved)) {
    return archive;
  }
  const fs::path partial = stem.string() + ".part";
  if (resolved.sha256s.empty()) {
    fs::remove(partial); // with no checksum, nothing would show that the two halves differ
  }
  for (bool resumed = os::is_file(partial);; resumed = false) {
    if (!origins.download(location, partial, !resolved.sha256s.empty())) {
      if (os::is_file(partial) && fs::file_size(partial) == 0) {
        fs::remove(partial);
      }
      return std::nullopt;
    }
    const auto sha256 = os::hash_file(partial);
    const auto fault = fault_of(partial, sha256, resolved);
    if (!fault) {
      const auto name =
          location.kind == Location::Kind::given ? k_download_of_url : fs::path(location.address).filename();
      fs::create_directories(m_directory / sha256);
      os::write_file(m_directory / sha256 / k_origin_file, location.shown());
      fs::rename(partial, m_directory / sha256 / name);
      return Archive{.path = m_directory / sha256 / name, .sha256 = sha256, .origin = location.shown()};
    }
    fs::remove(partial);
    if (!resumed) {
      origins.note_problem(location, *fault);
      return std::nullopt;
    }
  }
}

Archive ArchiveCache::fetch(const Resolved& resolved, Origins& origins, Progress& progress) const {
  const bool is_local = resolved.spec.kind == profile::Spec::Kind::archive;
  if (auto archive = is_local ? std::nullopt : find(resolved)) {
    boost::system::error_code read_only;
    fs::last_write_time(archive->path.parent_path(), std::time(nullptr), read_only); // gc goes by the last use
    return *archive;
  }
  for (const auto& location : resolved.locations) {
    std::optional<Archive> archive;
    if (location.is_remote()) {
      archive = download(resolved, location, origins, progress);
    } else if (os::is_file(location.address)) {
      archive = {.path = location.address, .sha256 = os::hash_file(location.address), .origin = location.address};
      // The user's own archive is read through when it is unpacked.
      if (const auto fault = is_local && resolved.sha256s.empty()
                                 ? std::nullopt
                                 : fault_of(archive->path, archive->sha256, resolved)) {
        origins.note_problem(location, *fault);
        archive.reset();
      }
    }
    if (!archive) {
      continue;
    }
    for (const auto& problem : origins.take_problems()) {
      if (problem.kind == FetchProblem::Kind::wrong_checksum) {
        progress.finding(
            {.id = "checksum-mismatch", .cause = "passed over " + problem.text, .fix = "replace that copy"});
      }
    }
    return *archive;
  }
  fail_to_fetch(resolved, origins);
}

bool ArchiveCache::has(const std::string& sha256) const { return !sha256.empty() && os::is_dir(m_directory / sha256); }

Paths ArchiveCache::archives() const { return os::expand_glob(m_directory, "*/*"); }

void ArchiveCache::keep(const Archive& archive) const {
  const auto entry = m_directory / archive.sha256;
  if (os::expand_glob(entry, "*").empty()) {
    const os::TemporaryDirectory draft(entry, ".draft-");
    os::write_file(entry / k_origin_file, archive.origin);
    os::copy_entry(os::real_path(archive.path), draft.path() / "archive");
    fs::rename(draft.path() / "archive", entry / archive.path.filename());
  }
}

Paths ArchiveCache::unused(std::chrono::hours age, const Strings& wanted) const {
  static const Pattern k_ours(R"([0-9a-f]{64}|[0-9a-f]{16}\.part)");
  auto entries = os::list_directory(m_directory);
  std::erase_if(entries, [&](const fs::path& entry) {
    const auto name = entry.filename().string();
    return !k_ours.matches(name) || contains(wanted, name) || !os::is_older_than(entry, age);
  });
  return entries;
}

} // namespace ompiup::source
