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

void from_node(const yaml::Node& node, LibraryUse& use) {
  node.read({{"feature", use.feature},
             {"option", use.option},
             {"whenever_present", use.whenever_present},
             {"plugin", use.plugin},
             {"follows", use.follows}});
}

void from_node(const yaml::Node& node, LibraryRecipe& recipe) {
  node.read({{"name", recipe.name},
             {"url", recipe.url},
             {"configure", recipe.configure},
             {"uses", recipe.uses},
             {"check", recipe.check},
             {"needs", recipe.needs},
             {"releases", [&](const yaml::Node& value) { recipe.checksums = read_checksums(value); }},
             {"repacks", recipe.repacks}});
  if (recipe.name.empty() || recipe.url.empty() || recipe.checksums.empty() || recipe.check.empty()) {
    node.fail("a library needs `name`, `url`, `releases` and `check`", "add the missing key");
  }
}

} // namespace ompiup::recipe
