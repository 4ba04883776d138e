#pragma once

#include "cache/archive_store.hpp"
#include "cache/fingerprint.hpp"
#include "install/decide.hpp"
#include "install/planning.hpp"

namespace ompiup::install {

// One plan's place in the binary cache. Where the cache is off, or the host has no fingerprint, it is always empty.
class CachedBuild {
public:
  CachedBuild(const Context& context, const PlannedInstall& planned);

  // It is worked out at the first call, which takes about a second.
  const std::optional<cache::Fingerprint>& host();

  bool is_cache_empty() const { return m_cache.is_empty(); }
  bool has_entry(); // which may be damaged
  std::optional<CacheEntry> find();
  // Gives where the source had come from, or null if the entry cannot be unpacked.
  std::optional<source::Provenance> restore(const fs::path& entry, const fs::path& tree) const;

  // Packs a fresh build before the site's files are added to it. It enters the cache only with commit().
  void pack(const fs::path& tree, const source::Provenance& provenance, const fs::path& archive);
  // Gives the entry's name, which is empty if nothing was packed.
  std::string commit();

private:
  std::string key_on(const std::string& host) const;

  const Context& m_context;
  const PlannedInstall& m_planned;
  cache::ArchiveStore m_cache;
  bool m_needs_fingerprint;
  std::optional<cache::Fingerprint> m_host;
  fs::path m_archive;
};

} // namespace ompiup::install
