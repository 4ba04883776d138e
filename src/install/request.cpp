#include "install/request.hpp"

#include "install/foreign_tree.hpp"
#include "profile/toolchain.hpp"
#include "source/library.hpp"
#include "store/libraries.hpp"

namespace ompiup::install {

profile::Profile Request::profile(const Context& context, const std::optional<Version>& release) const {
  auto profile = context.profiles.resolve(release, [&](profile::Profile& base) {
    profile::apply_toolchain(base, flags.toolchain.empty() ? base.toolchain : flags.toolchain);
    if (entry) {
      entry->apply_to(base, context.recipes, release);
    }
  });
  if (!flags.like.empty() && release) {
    imitate(profile, with_imitation(context, flags), context.recipes);
  }
  profile::apply_flags(profile, flags, context.recipes);
  if (is_trial) {
    profile.checks = {.skip = {"all"}};
    profile.modules.lua = profile.modules.tcl = false;
    profile.keep = 0;
  }
  return profile;
}

std::string Request::pin_key(const Context& context) const {
  const auto repository = spec.kind == profile::Spec::Kind::git ? profile(context, std::nullopt).sources.git : "";
  const bool is_fork = !repository.empty() && repository != context.profile.sources.git;
  return spec.text + (is_fork ? " of " + os::without_credentials(repository) : "") +
         (flags.sha256.empty() ? "" : " with " + to_lower(flags.sha256.substr(0, 12)));
}

source::Source Request::source(const Context& context) const {
  const auto pin = pins.find(pin_key(context));
  const auto settings = profile(context, std::nullopt);
  const auto& releases = context.recipes.releases;
  return {settings, releases, context.progress, [&](source::Origins& origins) {
            return pin == pins.end() ? source::resolve(spec, flags.sha256, origins, releases)
                                     : source::resolve_pinned(spec, pin->second, origins, releases);
          }};
}

std::string Request::install_name(const source::Resolved& resolved, const profile::Profile& profile) const {
  auto name = flags.name;
  if (name.empty()) {
    name = resolved.default_name() + (profile.toolchain.empty() ? "" : "-" + profile.toolchain) +
           (profile.debug ? "-debug" : "");
  }
  profile::validate_name(name);
  return name;
}

source::Source WantedLibrary::source(const Context& context, const profile::Profile& profile) const {
  return {profile, context.recipes.releases, context.progress,
          [&](const source::Origins& origins) { return source::resolve_library(recipe, version, origins); }};
}

std::vector<WantedLibrary> wanted_libraries(const Context& context, const profile::Profile& profile,
                                            const profile::Pins& pins) {
  std::vector<WantedLibrary> wanted;
  for (const auto& recipe : context.recipes.libraries) {
    const auto build = profile.request_for(recipe.name).build;
    if (!build) {
      continue;
    }
    const auto spec = fmt::format("{}=build{}", recipe.name, build->version ? ":" + build->version->text() : "");
    auto version = pins.contains(spec) ? pins.at(spec).version : build->version;
    if (!version) {
      const source::Origins origins(profile.sources, context.recipes.releases, context.progress);
      version = source::newest_library(recipe, origins, profile.cache,
                                       store::built_library_versions(profile.root, recipe.name));
    }
    wanted.push_back({recipe, spec, recipe::known_library_version(recipe, *version)});
  }
  return wanted;
}

} // namespace ompiup::install
