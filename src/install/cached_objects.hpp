#pragma once

#include "build/fast/fast_builder.hpp"
#include "cache/archive_store.hpp"
#include "install/proposal.hpp"

namespace ompiup::install {

// What the last similar build left in the object cache, and what this one leaves for the next. Builds are similar if
// they differ only in their prefix, and in their source within one series.
class CachedObjects {
public:
  // With no `host` fingerprint it holds nothing and keeps nothing.
  CachedObjects(const Context& context, const Proposal& proposal, std::optional<std::string> host,
                const fs::path& scratch);

  const build::Legacy& legacy() const { return m_legacy; }
  void restore() const;
  void store(build::FastBuilder& builder) const;

private:
  const Context& m_context;
  const Proposal& m_proposal;
  std::optional<std::string> m_host;
  std::string m_key;
  cache::ArchiveStore m_store;
  build::Legacy m_legacy;
};

} // namespace ompiup::install
