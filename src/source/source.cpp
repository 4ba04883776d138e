#include "source/source.hpp"

#include "os/archive.hpp"
#include "os/files.hpp"
#include "os/hash.hpp"
#include "os/parallel.hpp"
#include "os/tree.hpp"
#include "source/checkout.hpp"
#include "source/git.hpp"

#include <future>

namespace ompiup::source {

Source::Source(const profile::Profile& profile, const recipe::ReleaseRecipe& recipe, Progress& progress,
               const std::function<Resolved(Origins&)>& resolve)
    : m_progress(progress), m_recipe(recipe), m_cache(profile.cache), m_origins(profile.sources, recipe, progress),
      m_resolved(resolve(m_origins)) {}

void Source::keep_in_cache() const {
  if (m_resolved.pinned_spec.starts_with("nightly:")) {
    ArchiveCache(m_cache).keep({.path = m_archive, .sha256 = m_provenance.sha256, .origin = m_provenance.origin});
  }
}

void Source::know_version(const Version& version) {
  m_resolved.version = version;
  m_resolved.version_is_guess = false;
}

void Source::fetch_archive() {
  const auto archive = ArchiveCache(m_cache).fetch(m_resolved, m_origins, m_progress);
  m_archive = archive.path;
  m_provenance = {.origin = archive.origin, .sha256 = archive.sha256};
  if (m_resolved.identity.empty()) {
    m_resolved.identity = "sha256:" + archive.sha256;
  }
  const bool is_repack =
      std::ranges::any_of(m_recipe.repacks, [&](const auto& entry) { return entry.second.sha256 == archive.sha256; });
  const auto name =
      fs::path(archive.origin).filename().string() + (is_repack ? ", Debian's repack of the release" : "");
  const bool has_sha256 = !m_resolved.sha256s.empty();
  m_progress.note("source",
                  has_sha256 ? name + ", sha256 matches" : fmt::format("{}, sha256 {}", name, archive.sha256));
  if (!has_sha256 && m_resolved.locations.front().kind != Location::Kind::given) {
    m_progress.finding(
        {.id = "unverified-source",
         .cause = fmt::format("no sha256 is published for {}, so {}", m_resolved.file_name,
                              m_resolved.sha1.empty() ? "it could not be verified" : "only its sha1 was checked"),
         .fix = "pin it with --sha256, or with `sha256` in its entry of `installs`"});
  }
  if (m_resolved.version_is_guess) {
    know_version(version_from(os::read_top_file(archive.path, "VERSION"), archive.origin));
  }
}

void Source::fetch() {
  if (m_resolved.problem) {
    throw Error(*m_resolved.problem);
  }
  if (!m_provenance.origin.empty()) {
    return;
  }
  const auto kind = m_resolved.spec.kind;
  if (kind != profile::Spec::Kind::git && kind != profile::Spec::Kind::directory) {
    fetch_archive();
    return;
  }
  if (kind == profile::Spec::Kind::git) {
    m_archive = mirrored_commit(m_resolved.commit, m_origins.settings());
    if (m_archive.empty()) {
      GitCache(m_cache, m_resolved, m_origins.settings().offline).fetch(m_resolved, m_progress);
    } else {
      m_resolved.version = version_from(os::read_top_file(m_archive, "VERSION"), m_archive.string());
    }
    m_resolved.version_is_guess = false;
  }
  m_provenance = {.origin =
                      m_resolved.locations.empty() ? m_resolved.spec.location : m_resolved.locations.front().shown(),
                  .commit = m_resolved.commit};
  m_progress.note("source",
                  m_provenance.origin + (m_resolved.commit.empty() ? "" : " at " + m_resolved.commit.substr(0, 12)));
}

// The digest is taken from the copy, since the original may be replaced at any moment.
void Source::copy_archive(const fs::path& copy) const {
  os::copy_entry(os::real_path(m_archive), copy);
  const auto sha256 = os::hash_file(copy);
  const bool is_as_fetched = m_provenance.sha256.empty() || sha256 == m_provenance.sha256;
  const bool is_as_planned =
      m_resolved.spec.kind != profile::Spec::Kind::archive || m_resolved.identity == "sha256:" + sha256;
  if (!is_as_fetched || !is_as_planned) {
    throw ChangedSincePlanned(m_archive);
  }
}

void Source::unpack_archive(const fs::path& parent, const fs::path& destination) const {
  const os::TemporaryDirectory work(parent, "unpacked-");
  const auto copy = work.path() / "archive";
  const auto unpacked = work.path() / "tree";
  copy_archive(copy);
  try {
    std::future<void> checked;
    // Any other archive has a published checksum, or was read through when it was fetched.
    if (m_resolved.spec.kind == profile::Spec::Kind::archive || m_resolved.spec.kind == profile::Spec::Kind::git) {
      checked = os::start_task(os::check_compression, copy);
    }
    os::unpack_archive(copy, unpacked);
    if (checked.valid()) {
      checked.get();
    }
  } catch (const Error& error) {
    auto problem = error.diagnostic();
    problem.message = replace_all(problem.message, copy.string(), m_archive.string());
    throw Error(problem);
  }
  // The archive's own top directory may have any name, and the build cannot take every name.
  const std::string sign_of_top = m_resolved.is_library ? "configure*" : "VERSION";
  const auto signs = os::expand_glob(unpacked, "*/" + sign_of_top);
  const bool has_no_top = signs.empty() || !os::expand_glob(unpacked, sign_of_top).empty();
  auto top = has_no_top ? unpacked : signs.front().parent_path();
  if (const auto within = m_resolved.subdirectories.find(m_provenance.sha256);
      within != m_resolved.subdirectories.end()) {
    top /= within->second;
  }
  fs::rename(top, destination);
}

SourceTree Source::unpack(const fs::path& parent) {
  fetch();
  SourceTree tree{.directory = parent / "source", .from_git = !m_resolved.commit.empty()};
  if (m_resolved.spec.kind == profile::Spec::Kind::git && m_archive.empty()) {
    GitCache(m_cache, m_resolved, m_origins.settings().offline).check_out(m_resolved.commit, tree.directory);
  } else if (m_resolved.spec.kind == profile::Spec::Kind::directory) {
    if (!copy_checkout(m_resolved, tree.directory)) {
      throw ChangedSincePlanned(m_resolved.spec.location);
    }
  } else {
    unpack_archive(parent, tree.directory);
  }
  for (const auto& name : m_resolved.placeholders) {
    fs::create_directories((tree.directory / name).parent_path());
    os::OutputFile(tree.directory / name, os::OutputFile::Mode::append).close();
  }
  if (m_resolved.is_library) {
    return tree;
  }
  const auto version = version_from(os::try_read(tree.directory / "VERSION"), m_provenance.origin);
  if (version.numbers() != m_resolved.version.numbers()) {
    throw Error(
        ExitCode::no_source, "wrong-version",
        fmt::format("`{}` holds Open MPI {}, not {}", m_provenance.origin, version.text(), m_resolved.version.text()),
        "replace that copy, or give its path as the spec");
  }
  return tree;
}

} // namespace ompiup::source
