#pragma once

#include "yaml/node.hpp"

#include <limits>
#include <set>

namespace ompiup::recipe {

// The yes-or-no facts about a site that probes establish and recipes test.
enum class Trait {
  mofed,
  rdma_port,
  mellanox_port,
  other_roce_port,
  cluster,
  slurm,
  slurm_plugins_known,
  slurm_pmix,
  slurm_pmi2,
  slurm_default_pmix,
  slurm_default_pmi2,
  node_names_differ,
  pbs,
  lsf,
  sge,
  nvidia_driver,
  amd_gpu,
  level_zero,
  knem_device,
  xpmem_device,
  cma_denied,
  lustre_mount,
  gpfs_mount,
  memlock_low,
  local_bridges,
  no_remote_shell,
  fortran_compiler,
  arm,
  cgroup_v2,
  ipv6_only,
  no_zlib,
  compiler_sysroot,
};

// What a condition is tested against.
struct Situation {
  Version release;
  int revision = std::numeric_limits<int>::max(); // of the recipes
  bool debug = false;
  bool patched = false;
  std::set<Trait> traits;
  Strings features_on;
  Strings built; // the features whose libraries ompiup builds
  Strings fabrics;
  Strings fabrics_down;
  std::string compiler_family;
  Version compiler_version;
  std::map<std::string, Version> fortran; // the compiler's version by its family, if Fortran is on
  std::map<std::string, Version> library_versions;
  std::map<std::string, Strings> prefixes; // of the copy in use, or of every copy of a library that is off
  std::map<std::string, Strings> markers;
  std::map<std::string, Strings> plugins; // only where they are known
  Strings user_options;
  std::map<std::string, std::string> user_parameters; // in the release's words
};

// Holds when every part that is given holds.
struct Condition {
  VersionRange release;
  int revision = 0; // or a later one
  std::optional<bool> debug;
  std::optional<bool> patched;
  std::vector<Trait> site;
  Strings with;
  Strings without;
  Strings built;      // any of them
  Strings fabric;     // any of them
  Strings ports_down; // any of them
  std::map<std::string, VersionRange> compiler;
  std::map<std::string, VersionRange> fortran;
  std::map<std::string, VersionRange> library;
  std::map<std::string, Strings> under; // any of them
  std::map<std::string, std::string> marker;
  std::map<std::string, std::string> lacks_plugin;
  Strings option; // any of them
  std::map<std::string, std::string> mca;
  std::vector<Condition> any;
  std::vector<Condition> none;

  bool holds(const Situation& situation) const;
};

void from_node(const yaml::Node& node, Trait& trait);
void from_node(const yaml::Node& node, Condition& condition);

} // namespace ompiup::recipe
