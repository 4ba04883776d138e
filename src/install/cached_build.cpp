#include "install/cached_build.hpp"

#include "build/fast/fast_builder.hpp"
#include "cache/fingerprint.hpp"
#include "os/archive.hpp"
#include "os/files.hpp"
#include "os/hash.hpp"
#include "tree/manifest.hpp"

namespace ompiup::install {
namespace {

// Its origin, sha256 and commit, a line each.
const fs::path k_provenance = tree::k_logs / "source.txt";

} // namespace

CachedBuild::CachedBuild(const Context& context, const PlannedInstall& planned, bool enabled)
    : m_context(context), m_planned(planned),
      m_cache(cache::ArchiveStore::of_binaries(planned.profile, context.progress)),
      m_host(enabled ? fingerprint() : std::nullopt) {
  if (m_host) {
    m_key = os::sha256(planned.plan.build.key + *m_host + build::FastBuilder::method_digest(context.assets));
  } else if (enabled) {
    context.progress.note("cache", "not used: the compiler's headers and libraries could not be listed");
  }
}

std::optional<std::string> CachedBuild::fingerprint() const {
  return cache::fingerprint(m_planned.plan.build, m_planned.plan.prefix, m_planned.environment,
                            m_context.recipes.speed);
}

std::optional<source::Provenance> CachedBuild::restore(const fs::path& tree) const {
  const auto entry = m_key ? m_cache.restore(*m_key, tree) : std::nullopt;
  if (!entry) {
    return std::nullopt;
  }
  m_context.progress.note("build", fmt::format("not needed: restored from {}", entry->parent_path()));
  const auto fields =
      Pattern(R"((.*)\n(.*)\n(.*)\n)").groups(os::try_read(tree / k_provenance).value_or("")).value_or(Strings(3));
  return source::Provenance{.origin = fields[0], .sha256 = fields[1], .commit = fields[2]};
}

void CachedBuild::pack(const fs::path& tree, const source::Provenance& provenance, const fs::path& archive) {
  os::write_file(tree / k_provenance,
                 fmt::format("{}\n{}\n{}\n", provenance.origin, provenance.sha256, provenance.commit));
  // A package that was upgraded during the build would leave binaries that belong to neither key.
  if (m_key && fingerprint() == m_host) {
    try {
      os::pack_archive(tree, archive);
      m_archive = archive;
    } catch (const std::exception& exception) {
      fs::remove(archive);
      m_cache.complain("the build is not cached: " + diagnose_exception(exception).message);
    }
  }
}

void CachedBuild::commit() const {
  if (m_key && !m_archive.empty()) {
    m_cache.store(*m_key, m_archive);
  }
}

} // namespace ompiup::install
