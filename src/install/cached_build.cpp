#include "install/cached_build.hpp"

#include "build/fast/fast_builder.hpp"
#include "cache/fingerprint.hpp"
#include "os/archive.hpp"
#include "os/files.hpp"
#include "os/hash.hpp"
#include "tree/manifest.hpp"

#include <utility>

namespace ompiup::install {
namespace {

// Its origin, sha256 and commit, a line each.
const fs::path k_provenance = tree::k_logs / "source.txt";

} // namespace

CachedBuild::CachedBuild(const Context& context, const PlannedInstall& planned)
    : m_context(context), m_planned(planned),
      m_cache(cache::ArchiveStore::of_binaries(planned.profile, context.progress)),
      m_needs_fingerprint(planned.flags.may_reuse() && planned.profile.cache_max_bytes > 0) {}

const std::optional<cache::Fingerprint>& CachedBuild::host() {
  if (std::exchange(m_needs_fingerprint, false)) {
    m_host = m_planned.host ? m_planned.host : m_planned.take_fingerprint(m_context.recipes);
    if (!m_host) {
      m_context.progress.note("cache", "not used: the compiler's headers and libraries could not be listed");
    }
  }
  return m_host;
}

std::string CachedBuild::key_on(const std::string& host) const {
  return os::sha256(m_planned.plan.build.key + host + build::FastBuilder::method_digest(m_context.assets));
}

bool CachedBuild::has_entry() { return host() && m_cache.has(key_on(m_host->digest)); }

std::optional<CacheEntry> CachedBuild::find() {
  if (m_cache.is_empty() || !host()) {
    return std::nullopt;
  }
  for (const auto& digest : {m_host->digest, m_host->without_drivers}) {
    if (const auto file = m_cache.find(key_on(digest))) {
      return CacheEntry{.file = *file, .key = key_on(digest), .stored = os::modification_time(*file)};
    }
  }
  return std::nullopt;
}

std::optional<source::Provenance> CachedBuild::restore(const fs::path& entry, const fs::path& tree) const {
  if (!m_cache.restore(entry, tree)) {
    return std::nullopt;
  }
  m_context.progress.note("build", fmt::format("not needed: restored from {}", entry.parent_path()));
  const auto fields =
      Pattern(R"((.*)\n(.*)\n(.*)\n)").groups(os::try_read(tree / k_provenance).value_or("")).value_or(Strings(3));
  return source::Provenance{.origin = fields[0], .sha256 = fields[1], .commit = fields[2]};
}

void CachedBuild::pack(const fs::path& tree, const source::Provenance& provenance, const fs::path& archive) {
  os::write_file(tree / k_provenance,
                 fmt::format("{}\n{}\n{}\n", provenance.origin, provenance.sha256, provenance.commit));
  // A package that was upgraded during the build would leave binaries that belong to neither key.
  if (m_host && m_planned.take_fingerprint(m_context.recipes) == m_host) {
    try {
      os::pack_archive(tree, archive);
      m_archive = archive;
    } catch (const std::exception& exception) {
      fs::remove(archive);
      m_cache.complain("the build is not cached: " + diagnose_exception(exception).message);
    }
  }
}

std::string CachedBuild::commit() {
  if (m_archive.empty()) {
    return "";
  }
  const auto key = key_on(m_host->digest);
  m_cache.store(key, m_archive);
  if (const auto superseded = m_cache.find(key_on(m_host->without_drivers))) {
    m_cache.discard(superseded->filename().string());
  }
  return cache::ArchiveStore::entry_name(key, m_archive);
}

} // namespace ompiup::install
