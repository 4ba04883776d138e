#pragma once

#include "base/error.hpp"
#include "purge/survey.hpp"

namespace ompiup::purge {

// The Open MPI that was installed last in a prefix, which is the one to keep.
struct LastInstall {
  Version release;
  fs::path libdir;
  fs::path libmpi;   // the file itself; empty for a static build
  std::string ident; // libmpi's version string
  std::time_t installed = 0;
  bool names_projects = false; // whether its components declare their project, as all do since 2.0

  // Snapshots and candidates count as their release, since components declare three numbers and no more.
  bool is(const Version& version) const { return version.numbers() == release.numbers(); }
  bool is_newer_than(std::time_t time, const recipe::LeftoverRecipe& recipe) const {
    return time + recipe.install_seconds < installed;
  }
};

// Goes by `libmpi.so` and `mpi.h`, which every install rewrites. `libmpi.so.40` is no guide: ldconfig points it at
// the highest number. Throws if the prefix holds no Open MPI, or if the two disagree.
LastInstall find_last_install(const Survey& survey, const recipe::LeftoverRecipe& recipe);

std::string library_ident(const fs::path& library, const recipe::LeftoverRecipe& recipe);
// Null for a library that does not say.
std::optional<Version> library_release(const fs::path& library, const recipe::LeftoverRecipe& recipe);

Error unfinished_install(const fs::path& prefix, const std::string& evidence);

} // namespace ompiup::purge
