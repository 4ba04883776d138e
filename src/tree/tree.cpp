#include "tree/tree.hpp"

#include "base/render.hpp"
#include "os/files.hpp"

namespace ompiup::tree {

fs::path library_directory(const fs::path& tree) {
  return !holds_file(tree, "lib/libmpi.*") && holds_file(tree, "lib64/libmpi.*") ? "lib64" : "lib";
}

std::string fortran_wrapper(const fs::path& tree) {
  return !os::is_present(tree / "bin/mpifort") && os::is_present(tree / "bin/mpif90") ? "mpif90" : "mpifort";
}

std::optional<Version> header_version(const fs::path& tree) {
  const Pattern number(R"(^#\s*define\s+OMPI_(?:MAJOR|MINOR|RELEASE)_VERSION\s+(\d+))");
  return Version::parse(join(number.capture_all(os::try_read(tree / "include/mpi.h").value_or("")), "."));
}

bool holds_open_mpi(const fs::path& directory) {
  return os::is_present(directory / "bin/ompi_info") || holds_file(directory, "lib*/libopen-pal.*");
}

bool holds_file(const fs::path& tree, const std::string& pattern) { return !os::expand_glob(tree, pattern).empty(); }

Paths plugin_files(const fs::path& tree, const recipe::TreeRecipe& recipe) {
  Paths plugins;
  for (const fs::path libdir : {"lib", "lib64"}) {
    if (os::is_link(tree / libdir)) {
      continue;
    }
    for (const auto& directory : recipe.plugin_directories) {
      for (const auto& file : os::list_directory(tree / libdir / directory)) {
        if (file.extension() == ".so" && matches_any_glob(file.filename().string(), recipe.plugin_names)) {
          plugins.push_back(libdir / directory / file.filename());
        }
      }
    }
  }
  return plugins;
}

os::Environment::Variables relocation_variables(const Tree& tree, const recipe::EnvironmentRecipe& recipe) {
  os::Environment::Variables variables;
  if (!tree.is_relocated()) {
    return variables;
  }
  const TemplateData places{
      .values = {{"tree", tree.path.string()}, {"libdir", (tree.path / library_directory(tree.path)).string()}}};
  for (const auto& rule : recipe.relocation) {
    if (rule.releases.contains(tree.version) && (rule.if_file.empty() || holds_file(tree.path, rule.if_file))) {
      for (const auto& [name, value] : rule.set) {
        variables[name] = render(value, places);
      }
    }
  }
  return variables;
}

} // namespace ompiup::tree
