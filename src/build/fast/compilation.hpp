#pragma once

#include "build/fast/survey.hpp"
#include "build/libtool.hpp"
#include "recipe/speed_recipe.hpp"

namespace ompiup::build {

// One run of the C compiler, as libtool would start it.
struct Compilation {
  fs::path directory;
  Strings command; // the compiler and its flags
  std::string source;
  fs::path target; // the .lo file; like `source`, relative to `directory`
  std::string libtool_version;

  fs::path object() const { return target.parent_path() / ".libs" / (target.stem().string() + ".o"); }
  // The directories of -I and -iquote, in the order of the search.
  Paths include_directories() const;
  // Tells make and libtool that the object is there.
  void mark_done() const;
};

// The requests that are plain compiles of C by `compiler`, for a libtool that is recognised.
std::vector<Compilation> plain_compilations(const std::vector<LibtoolRequest>& requests, const Strings& compiler,
                                            const recipe::SpeedRecipe& recipe);

} // namespace ompiup::build
