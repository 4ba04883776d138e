#include "config/release_recipe.hpp"

namespace ompiup::config {

void from_node(const Node& node, Repack& repack) { node.read({{"path", repack.path}, {"sha256", repack.sha256}}); }

void from_node(const Node& node, ReleaseRecipe& recipe) {
  const auto read_checksums = [&](const Node& releases) {
    for (const auto& [name, checksum] : releases.entries()) {
      const auto version = Version::parse(name);
      if (!version) {
        checksum.fail(fmt::format("`{}` is not a version", name), "write it like 5.0.7");
      }
      recipe.checksums[*version] = checksum.text();
    }
  };
  node.read({{"downloads", recipe.downloads},
             {"site", recipe.site},
             {"git", recipe.git},
             {"covered", recipe.covered},
             {"oldest", recipe.oldest},
             {"branches", recipe.branches},
             {"repacks", recipe.repacks},
             {"releases", read_checksums}});
}

} // namespace ompiup::config
