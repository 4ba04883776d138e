#include "plan/library_choice.hpp"

namespace ompiup::plan {
namespace {

struct Clash {
  std::string library;
  std::string used;
  VersionRange demanded;
};

// Among the built libraries, as far as the versions are known.
std::vector<Clash> clashes_in(const recipe::Recipes& recipes, const recipe::Situation& situation) {
  const auto& versions = situation.library_versions;
  std::vector<Clash> clashes;
  for (const auto& library : recipes.libraries) {
    if (!contains(situation.built, library.name) || !versions.contains(library.name)) {
      continue;
    }
    for (const auto& use : library.uses) {
      for (const auto& demand : use.demands) {
        if (versions.contains(use.feature) && demand.releases.contains(versions.at(library.name)) &&
            !demand.versions.contains(versions.at(use.feature))) {
          clashes.push_back({.library = library.name, .used = use.feature, .demanded = demand.versions});
        }
      }
    }
  }
  return clashes;
}

class LibraryChooser {
public:
  LibraryChooser(const Version& release, const Inputs& inputs, const VersionSources& sources)
      : m_recipes(inputs.recipes), m_site(inputs.site), m_sources(sources), m_profile(inputs.profile),
        m_situation{.release = release, .debug = inputs.profile.debug, .traits = inputs.site.traits} {}

  std::vector<ChosenLibrary> choose() {
    // Those that use others come first here, so that what they bring in is seen in its turn.
    for (auto library = m_recipes.libraries.rbegin(); library != m_recipes.libraries.rend(); ++library) {
      if (const auto request = m_profile.request_for(library->name); request.build) {
        note_request(*library, *request.build);
        provide_for(*library);
      }
    }
    std::vector<ChosenLibrary> chosen;
    for (const auto& library : m_recipes.libraries) {
      if (!contains(m_situation.built, library.name)) {
        continue;
      }
      auto& versions = m_situation.library_versions;
      if (!versions.contains(library.name)) {
        const auto best = best_version(library);
        versions[library.name] = best;
      }
      chosen.push_back({.recipe = &library,
                        .version = versions.at(library.name),
                        .origin = m_profile.request_for(library.name).origin});
    }
    return chosen;
  }

private:
  void note_request(const recipe::LibraryRecipe& library, const profile::LibraryBuild& build) {
    m_situation.built.push_back(library.name);
    append_unique(m_situation.features_on, library.name);
    m_situation.library_versions.erase(library.name);
    const auto pinned = m_sources.pinned(library);
    if (const auto version = pinned ? pinned : build.version) {
      m_situation.library_versions[library.name] = recipe::known_library_version(library, *version);
    }
  }

  // What it cannot do without comes from the site if that has a copy which will do, and is else built too.
  void provide_for(const recipe::LibraryRecipe& library) {
    for (const auto& use : library.uses) {
      const auto* feature = find_named(m_recipes.features, use.feature);
      const auto request = m_profile.request_for(use.feature);
      if (!use.required || feature == nullptr || request.build) {
        continue;
      }
      const auto on_site = assess(*feature, {.recipes = m_recipes, .profile = m_profile, .site = m_site}, m_situation);
      if (on_site.is_usable() && on_site.copy != nullptr && on_site.copy->version) {
        m_situation.library_versions[use.feature] = *on_site.copy->version;
      }
      const auto clashes = clashes_in(m_recipes, m_situation);
      const bool will_do = on_site.is_usable() && std::ranges::count(clashes, use.feature, &Clash::used) == 0;
      if (!will_do && request.mode == profile::FeatureRequest::Mode::automatic &&
          find_named(m_recipes.libraries, use.feature) != nullptr) {
        m_profile.features[use.feature] = {.mode = profile::FeatureRequest::Mode::on,
                                           .origin =
                                               fmt::format("the build of {}", m_recipes.feature(library.name).title),
                                           .build = profile::LibraryBuild{}};
      }
    }
  }

  // One that can be had and is doubtful is better than one that cannot be had.
  Version best_version(const recipe::LibraryRecipe& library) const {
    const auto drawbacks = [&](const Version& version) {
      auto with_version = m_situation;
      with_version.library_versions[library.name] = version;
      const auto fit = fit_of_version(m_recipes.feature(library.name), version, m_site, with_version);
      const auto availability = m_sources.availability(library, version);
      return std::tuple(fit == Fit::refused, clashes_in(m_recipes, with_version).size(),
                        availability == Availability::unknown, fit, availability);
    };
    auto best = library.checksums.rbegin()->first;
    auto least = drawbacks(best);
    for (auto entry = std::next(library.checksums.rbegin()); entry != library.checksums.rend(); ++entry) {
      if (const auto each = drawbacks(entry->first); each < least) {
        best = entry->first;
        least = each;
      }
    }
    return best;
  }

  const recipe::Recipes& m_recipes;
  const site::Site& m_site;
  const VersionSources& m_sources;
  profile::Profile m_profile; // with the libraries that others bring in
  recipe::Situation m_situation;
};

} // namespace

std::vector<ChosenLibrary> choose_libraries(const Version& release, const Inputs& inputs,
                                            const VersionSources& sources) {
  return LibraryChooser(release, inputs, sources).choose();
}

Findings library_clashes(const Inputs& inputs, const recipe::Situation& situation) {
  const auto describe = [&](const std::string& name) {
    const auto origin = inputs.profile.request_for(name).origin;
    return fmt::format("{} {} ({})", inputs.recipes.feature(name).title, situation.library_versions.at(name).text(),
                       origin.empty() ? "the host's" : origin);
  };
  Findings findings;
  for (const auto& clash : clashes_in(inputs.recipes, situation)) {
    findings.push_back(
        {.id = "library-clash",
         .severity = Severity::error,
         .cause = fmt::format("{} needs {} {}, which rules out {}", describe(clash.library),
                              inputs.recipes.feature(clash.used).title, clash.demanded.text(), describe(clash.used)),
         .fix = fmt::format("change one of the two; plain `--with {}=build --with {}=build` chooses "
                            "versions that suit each other",
                            clash.library, clash.used)});
  }
  return findings;
}

} // namespace ompiup::plan
