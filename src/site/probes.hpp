#pragma once

#include "site/site.hpp"
#include "site/sysroot.hpp"

namespace ompiup::site {

struct Probe {
  const Sysroot& machine;
  const recipe::Recipes& recipes;
  const profile::Profile& profile; // names compilers and prefixes
};

// Each runs in a thread of its own, and gives its part of the site.
Site probe_ports(const Probe& probe);
Site probe_vendor_stack(const Probe& probe);
Site probe_library(const Probe& probe, const recipe::FeatureRecipe& feature);
Site probe_slurm(const Probe& probe);
Site probe_schedulers(const Probe& probe);
Site probe_kernel(const Probe& probe);
Site probe_interfaces(const Probe& probe);
Site probe_module_system(const Probe& probe);
Site probe_compilers(const Probe& probe);

// Slurm's mpi_*.so files.
Paths slurm_plugin_files(const Sysroot& machine);

// The warning for a command that failed, or whose output made no sense.
Finding probe_warning(const std::string& command, const os::Outcome& outcome, const std::string& consequence);

} // namespace ompiup::site
