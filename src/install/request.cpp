#include "install/request.hpp"

#include "install/foreign_tree.hpp"
#include "plan/library_choice.hpp"
#include "profile/toolchain.hpp"
#include "source/library.hpp"
#include "store/libraries.hpp"

namespace ompiup::install {
namespace {

plan::Availability availability_of(const source::Resolved& library, const std::string& name,
                                   const profile::Profile& profile) {
  const bool has_upstream = profile.sources.upstream && !profile.sources.offline;
  if (has_upstream || contains(store::built_library_versions(profile.root, name), library.version) ||
      source::is_at_hand(library, profile.cache)) {
    return plan::Availability::at_hand;
  }
  return source::is_packaged(library) ? plan::Availability::packaged : plan::Availability::unknown;
}

// A host that only fetches may lack the site's modules. It then counts as having nothing.
const site::Site& site_for_libraries(const Context& context, const profile::Profile& profile) {
  static const site::Site k_bare;
  const bool matters = std::ranges::any_of(context.recipes.libraries, [&](const recipe::LibraryRecipe& library) {
    return profile.request_for(library.name).build && std::ranges::any_of(library.uses, &recipe::LibraryUse::required);
  });
  try {
    return matters ? context.sites.view(profile).site : k_bare;
  } catch (const Error&) {
    return k_bare;
  }
}

} // namespace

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
                                            const Version& release, const profile::Pins& pins, const site::Site* site) {
  const auto spec_of = [&](const recipe::LibraryRecipe& recipe) {
    if (const auto build = profile.request_for(recipe.name).build; build && build->version) {
      return fmt::format("{}=build:{}", recipe.name, build->version->text());
    }
    return fmt::format("{}=build{}", recipe.name, recipe.pinned_per_release ? " for " + release.text() : "");
  };
  const source::Origins origins(profile.sources, context.recipes.releases, context.progress);
  const plan::VersionSources sources{.pinned =
                                         [&](const recipe::LibraryRecipe& recipe) {
                                           const auto pin = pins.find(spec_of(recipe));
                                           return pin == pins.end() ? std::nullopt : std::optional(pin->second.version);
                                         },
                                     .availability =
                                         [&](const recipe::LibraryRecipe& recipe, const Version& version) {
                                           return availability_of(source::resolve_library(recipe, version, origins),
                                                                  recipe.name, profile);
                                         }};
  const plan::Inputs inputs{.recipes = context.recipes,
                            .profile = profile,
                            .site = site != nullptr ? *site : site_for_libraries(context, profile)};
  std::vector<WantedLibrary> wanted;
  for (const auto& library : plan::choose_libraries(release, inputs, sources)) {
    wanted.push_back({*library.recipe, spec_of(*library.recipe), library.version, library.origin});
  }
  return wanted;
}

} // namespace ompiup::install
