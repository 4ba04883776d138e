#include "recipe/library_recipe.hpp"

#include "base/error.hpp"

namespace ompiup::recipe {

Version known_library_version(const LibraryRecipe& recipe, const Version& version) {
  Strings known;
  std::optional<Version> chosen;
  for (const auto& [each, checksum] : recipe.checksums) {
    known.push_back(each.text());
    if (each == version || (version.numbers_given() == 2 && each.series() == version.series())) {
      chosen = each;
    }
  }
  if (!chosen) {
    throw Error(ExitCode::usage, "unknown-version",
                fmt::format("ompiup knows no checksum of {} {}", recipe.name, version.text()),
                fmt::format("choose one of {}, or add it to recipes.d/libraries.yaml", join(known, ", ")));
  }
  return *chosen;
}

std::vector<LibraryRecipe> in_order_of_use(const std::vector<LibraryRecipe>& libraries) {
  std::vector<LibraryRecipe> ordered;
  auto waiting = libraries;
  while (!waiting.empty()) {
    const auto next = std::ranges::find_if(waiting, [&](const LibraryRecipe& library) {
      return std::ranges::none_of(library.uses,
                                  [&](const LibraryUse& use) { return find_named(waiting, use.feature) != nullptr; });
    });
    if (next == waiting.end()) {
      throw Error(ExitCode::usage, "bad-recipe",
                  fmt::format("the libraries {} use each other in a loop", join(names_of(waiting), ", ")),
                  "remove one `uses` of the loop");
    }
    ordered.push_back(*next);
    waiting.erase(next);
  }
  return ordered;
}

void from_node(const yaml::Node& node, VersionDemand& demand) {
  node.read({{"releases", demand.releases}, {"versions", demand.versions}});
}

void from_node(const yaml::Node& node, LibraryUse& use) {
  node.read({{"feature", use.feature},
             {"option", use.option},
             {"required", use.required},
             {"demands", use.demands},
             {"whenever_present", use.whenever_present},
             {"plugin", use.plugin},
             {"follows", use.follows}});
}

void from_node(const yaml::Node& node, LibraryRecipe& recipe) {
  node.read({{"name", recipe.name},
             {"url", recipe.url},
             {"file", recipe.file},
             {"pinned_per_release", recipe.pinned_per_release},
             {"configure", recipe.configure},
             {"fixes", recipe.fixes},
             {"uses", recipe.uses},
             {"check", recipe.check},
             {"test_program", recipe.test_program},
             {"test_flags", recipe.test_flags},
             {"configured_for", recipe.configured_for},
             {"needs", recipe.needs},
             {"releases", [&](const yaml::Node& value) { recipe.checksums = read_checksums(value); }},
             {"repacks", recipe.repacks}});
  if (recipe.name.empty() || recipe.url.empty() || recipe.checksums.empty() ||
      (recipe.check.empty() && recipe.test_program.empty())) {
    node.fail("a library needs `name`, `url`, `releases`, and `check` or `test_program`", "add the missing key");
  }
}

} // namespace ompiup::recipe
