#include "purge/reference_tree.hpp"

#include "base/error.hpp"
#include "os/files.hpp"
#include "tree/plugin.hpp"
#include "tree/tree.hpp"

namespace ompiup::purge {
namespace {

// A build directory need not be the source directory; its Makefile names the source.
fs::path source_of_build(const fs::path& directory) {
  static const Pattern k_source(R"(^top_srcdir = (.+)$)");
  const auto source = k_source.capture(os::try_read(directory / "Makefile").value_or(""));
  return source.empty() ? directory : normal_path(source, directory);
}

std::optional<Version> release_of_source(const fs::path& source) {
  static const Pattern k_number(R"(^(?:major|minor|release)=(\d+))");
  const auto numbers = k_number.capture_all(os::try_read(source / "VERSION").value_or(""));
  return numbers.size() == 3 ? Version::parse(join(numbers, ".")) : std::nullopt;
}

// When git drops a component, its directory stays for the sake of the build products in it.
bool holds_component_source(const fs::path& directory) {
  return os::is_present(directory / "Makefile.am") || tree::holds_file(directory, "*.c");
}

std::set<std::string> components_of_build(const fs::path& directory, const fs::path& source,
                                          const recipe::TreeRecipe& recipe) {
  const bool built = os::is_present(directory / recipe.leftovers.built_marker);
  const bool has_source = os::is_present(source / "VERSION");
  std::set<std::string> components;
  os::walk(built || !has_source ? directory : source, [&](const fs::path& path, const struct stat& status) {
    const auto parent = path.parent_path();
    if (!built) {
      if (S_ISDIR(status.st_mode) && parent.parent_path().filename() == "mca" &&
          holds_component_source(source / path)) {
        components.insert((parent.filename() / path.filename()).string());
      }
    } else if (path.extension() == ".so" && parent.filename() == ".libs" &&
               matches_any_glob(path.filename().string(), recipe.plugin_names) &&
               (!has_source || holds_component_source(source / parent.parent_path()))) {
      components.insert(tree::component_of(path));
    }
  });
  return components;
}

} // namespace

ReferenceTree ReferenceTree::read(const fs::path& directory, const recipe::TreeRecipe& recipe) {
  ReferenceTree tree{.directory = directory};
  if (tree::holds_open_mpi(directory)) {
    tree.release = tree::header_version(directory);
    for (const auto& plugin : tree::plugin_files(directory, recipe)) {
      tree.components.insert(tree::component_of(plugin));
    }
    return tree;
  }
  if (os::is_dir(directory / "ompi/mca") || os::is_dir(directory / "opal/mca")) {
    const auto source = source_of_build(directory);
    tree.release = release_of_source(source);
    tree.components = components_of_build(directory, source, recipe);
  }
  // From 5.0 a whole build may well have no plug-in.
  if (tree.components.empty() && !os::is_present(directory / recipe.leftovers.built_marker)) {
    throw Error(ExitCode::usage, "bad-reference",
                fmt::format("`{}` is no source, build or install of Open MPI", directory),
                "give `--against` the directory in which `make install` was run last");
  }
  return tree;
}

bool ReferenceTree::has_framework(const std::string& framework) const {
  const auto next = components.lower_bound(framework + "/");
  return next != components.end() && next->starts_with(framework + "/");
}

} // namespace ompiup::purge
