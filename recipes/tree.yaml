# What an Open MPI build needs, and what its installed tree holds.

# The last entry that matches a release applies. Step counts only drive the progress bars; sizes are in megabytes.
builds:
  - {tools: [bash, make], configure_steps: 1500, make_steps: 2500, install_steps: 600, scratch: 700, installed: 40}
  - {releases: ">=4", tools: [bash, make, perl], configure_steps: 3000, make_steps: 3350, install_steps: 700,
    scratch: 700, installed: 40}
  - {releases: ">=5", tools: [bash, make, perl, tar], configure_steps: 3700, make_steps: 3550, install_steps: 740,
    scratch: 1200, installed: 120}
  - {releases: ">=6", tools: [bash, make, perl, tar, python3], configure_steps: 3700, make_steps: 3550,
    install_steps: 740, scratch: 1200, installed: 120}
# A checkout has no configure script until autogen.pl has run.
autogen_tools: [perl, m4, autoconf, automake, libtoolize, flex]

# Below lib and lib64.
plugin_directories: [openmpi, pmix, prte]
plugin_names: ["mca_*", "pmix_mca_*", "prte_mca_*"]

# Libraries of Open MPI and of what it bundles.
libraries: ["libmpi.*", "libmpi_*", "libopen-pal.*", "libopen-rte.*", "libopen-orted-mpir.*", "liboshmem.*",
  "libompitrace.*", "libmca_common_*", "libopenmpi_malloc.*", "libpmix.*", "libprrte.*", "libhwloc.*", "libevent*",
  "libvt*", "libotf*", "libopen-trace-format.*"]
# The library directories that a bundled library brings with it.
bundled_directories: {"libprrte.*": prte, "libhwloc.*": hwloc}

# All that Open MPI puts in bin, and beside its libraries. Anything else shows a prefix to be shared.
programs: ["mpi*", "ompi*", "opal*", "orte*", "osh*", "shmem*", "prte*", "prun", "pterm", "pmix*", "palloc", "pattrs",
  "pcc", "pctrl", "pevent", "plookup", "pps", "pquery", "psched", "hwloc*", "lstopo*", "event_rpcgen.py", "vt*", "otf*",
  "opari*", "aggregate_profile.pl", "profile2mat.pl"]
library_extras: [openmpi, pmix, prte, hwloc, pkgconfig, "*.mod", "mpi.jar", "ompi_monitoring_prof.*"]
top_level: [bin, sbin, etc, include, lib, lib64, libexec, share, man, var]
