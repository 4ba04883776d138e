#pragma once

#include "recipe/recipes.hpp"

namespace ompiup::profile {

struct LibraryBuild {
  std::optional<Version> version; // null: the newest that can be had
};

struct FeatureRequest {
  // For a library that Open MPI bundles, `on` means external and `off` internal.
  enum class Mode { automatic, on, off };

  Mode mode = Mode::automatic;
  fs::path prefix;
  fs::path libdir;
  std::string origin;
  std::optional<LibraryBuild> build;
  bool from_option = false; // came as a configure option, which a release may simply not know
};

struct ParameterRequest {
  std::optional<std::string> value; // null removes a default
  std::string origin;
  bool from_flag = false;
};

struct OptionRequest {
  std::string argument;
  std::string origin;
  fs::path directory; // of the profile that holds it; empty for a flag
};

struct CompilerSettings {
  std::string cc;
  std::string cxx;
  std::string fc;
  std::string cflags;
  std::string cxxflags;
  std::string fcflags;
  std::string ldflags;
};

struct BuildSettings {
  fs::path directory;
  int jobs = 0; // 0: as many as the host allows
  std::map<std::string, std::string> environment;
};

struct FixSettings {
  bool by_default = true;
  std::map<std::string, bool> by_id;

  bool allows(const std::string& id) const { return by_id.contains(id) ? by_id.at(id) : by_default; }
};

struct ModuleSettings {
  bool lua = true;
  bool tcl = true;
  fs::path directory; // empty: `modulefiles` in the root
  std::string path = "openmpi/{name}";
  std::string family = "MPI";
  Strings extend_modulepath;
  std::map<std::string, std::optional<std::string>> environment; // null removes a built-in variable
  std::map<std::string, Strings> prepend;                        // and so does an empty list
  bool hidden = false;
  std::string deprecated; // what its users are told
};

struct CheckSettings {
  int nodes = 1;
  int timeout_seconds = 120;
  Strings skip;
  Strings commands;
};

struct SlurmSettings {
  std::string partition;
  bool partition_is_required = false; // a surrounding job in another will not do
  std::string account;
  std::string qos;
  std::string time;
  Strings arguments;
  fs::path directory;
  int wait_seconds = 3600;
  bool detect = false;
};

struct SourceSettings {
  Strings mirrors;
  bool upstream = true;
  bool distro = true;
  std::string distro_mirror; // empty: the one that apt uses
  std::string git;
  int retries = 4;
  int stall_seconds = 30;
  bool offline = false;
};

struct Profile {
  Strings files; // that it was read from
  fs::path root;
  fs::path cache;
  std::uint64_t cache_max_bytes = std::uint64_t{5} << 30; // of each directory of binaries; 0 turns them off
  Paths shared_caches;
  std::optional<int> keep; // when unset, a name goes on with what it last had
  Strings fabrics;         // empty: detect
  Strings load_modules;
  CompilerSettings compiler;
  std::map<std::string, std::vector<yaml::Node>> toolchains; // each as its files define it, weakest first
  std::string toolchain;
  std::map<std::string, FeatureRequest> features;
  bool debug = false;
  std::vector<OptionRequest> configure;
  Paths patches;
  FixSettings fixes;
  BuildSettings build;
  std::map<std::string, ParameterRequest> mca;
  ModuleSettings modules;
  CheckSettings checks;
  SlurmSettings slurm;
  SourceSettings sources;
  std::optional<yaml::Node> installs;
  std::string default_install; // a name, a spec or a series
  std::string default_origin;

  // What the login node and the compute nodes can all write.
  fs::path shared_directory() const { return (slurm.directory.empty() ? cache : slurm.directory) / "jobs-v1"; }
  FeatureRequest request_for(const std::string& feature) const;
};

// Lays one file's keys over `profile`. Of its `overrides`, only those that match `release` apply.
void apply_layer(Profile& profile, const yaml::Node& layer, const recipe::Recipes& recipes,
                 const std::optional<Version>& release);

// The same for the keys that one install may have, and for `others`, which replace those of their names.
void apply_settings(Profile& profile, const yaml::Node& settings, const recipe::Recipes& recipes,
                    const std::optional<Version>& release, std::vector<yaml::Field> others);

// Throws unless a parameter file can hold the setting.
void validate_parameter(const std::string& name, const std::string& value);

} // namespace ompiup::profile
