#pragma once

#include "profile/profile.hpp"
#include "site/port.hpp"

namespace ompiup::site {

// One copy of a library that can be built against.
struct LibraryCopy {
  fs::path prefix;
  fs::path libdir; // empty if it needs no library, or lacks an optional one
  std::optional<Version> version;
  Strings markers;
  std::optional<Strings> plugins;

  bool is_system() const { return prefix == "/usr"; }
};

// One thing that a site may have, as `detect` reports it.
struct Detected {
  bool found = false;
  std::string version;
  fs::path prefix;
  Strings evidence;
  bool has_build_files = false;
  std::vector<LibraryCopy> copies; // best first; another host's are not known
};

struct Compiler {
  std::string asked; // the name that was sought
  bool chosen_by_user = false;
  fs::path path; // empty if it was not found
  Strings arguments;
  std::string family;
  Version version;
  Paths runtime_directories; // of its libraries, where the dynamic linker would not look
  std::string problem;       // why it cannot be used

  bool is_usable() const { return !path.empty() && problem.empty(); }
  bool is_system() const { return path.parent_path() == "/usr/bin" || path.parent_path() == "/bin"; }
  std::string command() const;
};

struct Site {
  std::map<std::string, Detected> features;
  std::vector<Port> ports;
  std::map<std::string, fs::path> fabric_software;
  std::set<recipe::Trait> traits;
  Strings slurm_plugins; // such as "pmi2" and "pmix_v4"
  Strings local_bridges;
  std::string memlock;
  std::optional<Compiler> cc;
  std::optional<Compiler> cxx;
  std::optional<Compiler> fc;
  Strings modules; // that a build must have loaded
  Findings findings;

  bool has(recipe::Trait trait) const { return traits.contains(trait); }
  const Detected& feature(const std::string& name) const;
  const Port* find_port(const std::string& fabric, bool active) const;
  // Adds what another probe found.
  void merge(const Site& other);
  // "UCX 1.13.1, Slurm 22.05.8 (pmix_v4), no active fabric port"
  std::string summary(const recipe::Recipes& recipes) const;
};

} // namespace ompiup::site
