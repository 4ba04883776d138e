#include "install/cached_objects.hpp"

#include "base/json.hpp"
#include "cache/fingerprint.hpp"
#include "os/archive.hpp"
#include "os/hash.hpp"
#include "os/parallel.hpp"

namespace ompiup::install {

CachedObjects::CachedObjects(const Context& context, const PlannedInstall& planned,
                             std::optional<cache::Fingerprint> host, const fs::path& scratch)
    : m_context(context), m_planned(planned), m_host(std::move(host)),
      m_store(cache::ArchiveStore::of_objects(planned.profile, context.progress)),
      m_folders{.earlier = scratch / "earlier", .next = scratch / "next"} {
  const auto& plan = planned.plan;
  const auto arguments = replace_all(join(plan.build.configure_arguments(), "\n"), plan.prefix.string(), "PREFIX");
  m_key = os::sha256(json_text({m_host ? m_host->digest : "", plan.version.series(), arguments, plan.build.environment,
                                scratch, build::FastBuilder::method_digest(context.assets)}));
}

void CachedObjects::restore() const {
  if (const auto entry = m_host ? m_store.find(m_key) : std::nullopt) {
    m_store.restore(*entry, m_folders.earlier);
  }
}

std::optional<fs::path> CachedObjects::pack(build::FastBuilder& builder) const {
  // A package that was upgraded during the build would leave objects that belong to neither key.
  if (!m_host || m_planned.take_fingerprint(m_context.recipes) != m_host) {
    return std::nullopt;
  }
  const fs::path archive = m_folders.next.string() + ".tar.zst";
  builder.save_objects();
  os::pack_archive(m_folders.next, archive);
  return archive;
}

CachedObjects::Packing CachedObjects::start_packing(build::FastBuilder& builder) const {
  return os::start_task([this, &builder] { return pack(builder); });
}

void CachedObjects::store(Packing packing) const {
  try {
    if (const auto archive = packing.get()) {
      m_store.store(m_key, *archive);
    }
  } catch (const std::exception& exception) {
    m_store.complain("the objects are not cached: " + diagnose_exception(exception).message);
  }
}

} // namespace ompiup::install
