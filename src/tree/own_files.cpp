#include "tree/own_files.hpp"

#include "os/files.hpp"
#include "os/tree.hpp"
#include "tree/tree.hpp"

namespace ompiup::tree {

bool bundles_libraries(const fs::path& tree, const recipe::TreeRecipe& recipe) {
  return std::ranges::any_of(os::expand_glob(tree / library_directory(tree), "*.so*"), [&](const fs::path& library) {
    return matches_any_glob(library.filename().string(), recipe.bundled_files);
  });
}

void link_own_files(const fs::path& tree, const recipe::TreeRecipe& recipe) {
  os::remove_tree(tree / k_own_files);
  if (!bundles_libraries(tree, recipe)) {
    return;
  }
  const auto libdir = library_directory(tree);
  for (const auto& directory : {fs::path("include"), libdir, libdir / "pkgconfig"}) {
    const auto links = tree / k_own_files / directory;
    fs::create_directories(links);
    for (const auto& file : os::list_directory(tree / directory)) {
      const auto name = file.filename().string();
      if (name != "pkgconfig" && !matches_any_glob(name, recipe.bundled_files)) {
        fs::create_symlink(file.lexically_relative(links), links / name);
      }
    }
  }
}

} // namespace ompiup::tree
