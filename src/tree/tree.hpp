#pragma once

#include "os/environment.hpp"
#include "recipe/environment_recipe.hpp"
#include "recipe/tree_recipe.hpp"

namespace ompiup::tree {

// An installed Open MPI, ours or not, wherever it lies now.
struct Tree {
  fs::path path;
  fs::path prefix; // where it was configured to be
  Version version;

  bool is_relocated() const { return path != prefix; }
  // Where `place` is now, which differs only if it is below the prefix.
  fs::path place_of(const fs::path& place) const {
    return is_within(place, prefix) ? normal_path(place.lexically_relative(prefix), path) : place;
  }
  fs::path program(const std::string& name) const { return path / "bin" / name; }
};

// "lib" or "lib64", whichever holds libmpi.
fs::path library_directory(const fs::path& tree);
// "mpifort", or "mpif90" in a tree from before 1.7.
std::string fortran_wrapper(const fs::path& tree);
bool holds_open_mpi(const fs::path& directory);
// From mpi.h, so it works for a tree whose programs crash.
std::optional<Version> header_version(const fs::path& tree);
// Whether a file matches `pattern`, a glob relative to the tree.
bool holds_file(const fs::path& tree, const std::string& pattern);
// The plug-ins, relative to the tree, in every directory where any release puts them.
Paths plugin_files(const fs::path& tree, const recipe::TreeRecipe& recipe);

// What must be set for a relocated tree to use its own files; nothing for one at its prefix.
os::Environment::Variables relocation_variables(const Tree& tree, const recipe::EnvironmentRecipe& recipe);

} // namespace ompiup::tree
