#pragma once

#include "profile/profile.hpp"

namespace ompiup::profile {

// What `--like` took from another Open MPI. A record keeps it, since that tree may be gone by the next build.
struct Imitation {
  std::string release; // empty until the tree has been read
  Strings features;
  Strings arguments;
  std::map<std::string, std::string> parameters;
};

// What the command line says about one build. An empty value was not given.
struct BuildFlags {
  bool debug = false;
  std::string name;
  std::string prefix;
  Strings with;
  Strings without;
  Strings mca;
  std::string cc;
  std::string cxx;
  std::string fc;
  std::string toolchain;
  Strings load_modules;
  Strings patches;
  std::string like;
  Imitation imitation;
  std::string sha256;
  int jobs = 0;
  std::string build_directory;
  Strings skip_checks;
  bool no_cache = false;
  bool plain = false;
  Strings configure;
  bool listed = false; // the rest is in the profile's `installs`

  bool may_reuse() const { return !no_cache && !plain; }
};

// Flags that mean the same from any directory, as a record needs them.
BuildFlags with_absolute_paths(BuildFlags flags, const recipe::Recipes& recipes);

// Lays the flags over the profile. Configure arguments that stand for a feature, a compiler or debugging are turned
// into those settings, wherever they came from, so that the plan and the checks know of them.
void apply_flags(Profile& profile, const BuildFlags& flags, const recipe::Recipes& recipes);

// Throws unless `name` can name an install.
void validate_name(const std::string& name);

} // namespace ompiup::profile
