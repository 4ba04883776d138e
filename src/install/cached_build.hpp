#pragma once

#include "cache/archive_store.hpp"
#include "install/planning.hpp"

namespace ompiup::install {

// One plan's place in the binary cache.
class CachedBuild {
public:
  // With `enabled` false, or where the host cannot be fingerprinted, it never hits and never stores.
  CachedBuild(const Context& context, const PlannedInstall& planned, bool enabled);

  const std::optional<std::string>& host_fingerprint() const { return m_host; }
  // Where the source had come from, on a hit.
  std::optional<source::Provenance> restore(const fs::path& tree) const;
  // Packs a fresh build before the site's files are added to it. It enters the cache only with commit().
  void pack(const fs::path& tree, const source::Provenance& provenance, const fs::path& archive);
  void commit() const;

private:
  std::optional<std::string> fingerprint() const;

  const Context& m_context;
  const PlannedInstall& m_planned;
  cache::ArchiveStore m_cache;
  std::optional<std::string> m_host;
  std::optional<std::string> m_key;
  fs::path m_archive;
};

} // namespace ompiup::install
