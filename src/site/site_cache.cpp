#include "site/site_cache.hpp"

#include "base/json.hpp"
#include "site/detect.hpp"
#include "site/module_system.hpp"
#include "site/partition.hpp"

namespace ompiup::site {
namespace {

// Few modules set CC, and the system's gcc must not win over the compiler that they bring.
std::string compiler_brought(const os::Environment& before, const os::Environment& after,
                             const recipe::Recipes& recipes) {
  auto added = after.paths("PATH");
  std::erase_if(added, [&](const fs::path& directory) { return contains(before.paths("PATH"), directory); });
  // Other vendors' modules often load a GCC for its libraries, so that family has the last word here.
  auto families = recipes.compilers;
  std::ranges::rotate(families, std::next(families.begin()));
  for (const auto& family : families) {
    for (const auto& directory : added) {
      if (os::is_program(directory / family.cc)) {
        return (directory / family.cc).string();
      }
    }
  }
  return "";
}

void warn_if_overruled(View& view, const std::string& brought) {
  if (brought.empty()) {
    return;
  }
  const auto program = view.environment.find_program(brought.substr(0, brought.find(' ')));
  const auto& chosen = view.site.cc;
  // Another compiler of the same module, such as icc beside icx, is a choice and no slip.
  if (program && chosen && chosen->is_usable() && *program != chosen->path &&
      (chosen->is_system() || program->parent_path() != chosen->path.parent_path())) {
    view.site.findings.push_back(
        {.id = "compiler-overruled",
         .cause = fmt::format("the modules bring `{}`, but `{}` is named, and is used", *program, chosen->path),
         .fix = "if that is not meant, take `compiler.cc` out of the profile"});
  }
}

} // namespace

Site SiteCache::node_hardware(const profile::Profile& profile) {
  const std::lock_guard lock(m_node_mutex);
  auto& known = m_node_hardware[profile.slurm.partition];
  if (!known.valid()) {
    known = std::async(std::launch::deferred,
                       [=, this] { return probe_partition(profile, m_environment, m_progress).hardware; });
  }
  return known.get();
}

View SiteCache::look(profile::Profile profile, const fs::path& sysroot) {
  const ModuleSystem modules(m_assets);
  View view{.environment = m_environment};
  std::string brought;
  if (!profile.load_modules.empty()) {
    // The named modules alone must decide the compiler, whatever this shell has loaded, or cron would see another.
    auto unwanted = profile.load_modules;
    if (!m_environment.get("LOADEDMODULES").empty()) {
      append(unwanted,
             modules.compiler_modules(m_environment, detect(m_recipes, {}, m_environment, {}, Scope::compilers)));
    }
    const auto bare = modules.without(m_environment, unwanted);
    view.environment = modules.load(bare, profile.load_modules);
    const auto set_by_module = view.environment.get("CC");
    brought = set_by_module.empty() ? compiler_brought(bare, view.environment, m_recipes) : set_by_module;
    if (profile.compiler.cc.empty() && set_by_module.empty()) {
      profile.compiler.cc = brought;
    }
  }
  const bool from_node = profile.slurm.detect && sysroot.empty();
  if (from_node) {
    view.site = node_hardware(profile);
  }
  view.site.merge(detect(m_recipes, profile, view.environment, sysroot, from_node ? Scope::software : Scope::all));
  warn_if_overruled(view, brought);
  view.site.modules = profile.load_modules.empty() ? modules.compiler_modules(view.environment, view.site)
                                                   : full_module_names(view.environment, profile.load_modules);
  return view;
}

const View& SiteCache::view(const profile::Profile& profile, const fs::path& sysroot) {
  const auto& compiler = profile.compiler;
  Json asked{sysroot,      profile.load_modules, compiler.cc,
             compiler.cxx, compiler.fc,          profile.slurm.detect ? "@" + profile.slurm.partition : ""};
  for (const auto& [name, request] : profile.features) {
    if (!request.prefix.empty() || !request.libdir.empty()) {
      asked.push_back(Json::array({name, request.prefix, request.libdir}));
    }
  }
  std::unique_lock lock(m_mutex);
  auto& known = m_views[json_text(asked)];
  if (!known.valid()) {
    known = std::async(std::launch::deferred, [=, this] { return look(profile, sysroot); });
  }
  const auto view = known;
  lock.unlock();
  return view.get();
}

} // namespace ompiup::site
