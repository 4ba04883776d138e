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
# Autoconf 2.70 became stricter about quoting, and makes a configure script with a syntax error from these releases.
autoconf:
  - {releases: "<4.0.6 || 4.1.0", versions: "<=2.69"}

# Below lib and lib64.
plugin_directories: [openmpi, pmix, prte]
plugin_names: ["mca_*", "pmix_mca_*", "prte_mca_*"]

# Libraries of Open MPI and of what it bundles.
libraries: ["libmpi.*", "libmpi_*", "libopen-pal.*", "libopen-rte.*", "libopen-orted-mpir.*", "liboshmem.*",
  "libompitrace.*", "lib*mca_common_*", "libopenmpi_malloc.*", "libpmix.*", "libprrte.*", "libhwloc.*", "libevent*",
  "libvt*", "libotf*", "libopen-trace-format.*", "libopen_mpi.*", "libompi-prrte.*"]
# The library directories that a bundled library brings with it.
bundled_directories: {"libprrte.*": prte, "libompi-prrte.*": prte, "libhwloc.*": hwloc}

# Their libraries, headers and pkg-config files. A module offers none of these.
bundled_files: ["libpmix*", "pmix*", "libprrte*", "libompi-prrte*", "prte*", "libhwloc*", "hwloc*", "libevent*", "event*",
  evdns.h, evhttp.h, evrpc.h, evutil.h]
# All that Open MPI puts in bin, and beside its libraries. Anything else shows a prefix to be shared.
programs: ["mpi*", "ompi*", "opal*", "orte*", "osh*", "shmem*", "prte*", "prun", "pterm", "pmix*", "palloc", "pattrs",
  "pcc", "pctrl", "pevent", "plookup", "pps", "pquery", "psched", "hwloc*", "lstopo*", "event_rpcgen.py", "vt*", "otf*",
  "opari*", "aggregate_profile.pl", "profile2mat.pl"]
library_extras: [openmpi, pmix, prte, hwloc, pkgconfig, "*.mod", "mpi.jar", "ompi_monitoring_prof.*"]
top_level: [bin, sbin, etc, include, lib, lib64, libexec, share, man, var]
# Its headers, manual pages and data that are not named like one of those. A tree that is adopted gets a warning for the rest.
other_files: ["MPI*", "OMPI*", "OpenMPI*", "Open-MPI*", "OpenSHMEM*", "PMIx*", "pshmem*", "event*", "evdns.h", "evhttp.h",
  "evrpc.h", "evutil.h", mpp, vampirtrace, "libevent*", "share/man/man3/*shm*", "share/man/man3/_*", "share/man/man3/start_pes*",
  "share/man/man3/intro_*"]

# How `purge` tells what an earlier install left behind.
leftovers:
  # A component names its project and that project's version. For these, that is the Open MPI release.
  own_projects: [opal, orte, ompi, oshmem]
  own_libraries: ["libmpi.*", "libmpi_*", "libopen-pal.*", "libopen-rte.*", "libopen-orted-mpir.*", "liboshmem.*",
    "libompitrace.*", "lib*mca_common_*", "libopen_mpi.*"]
  # They name no release, and serve plug-ins alone.
  support_libraries: ["lib*mca_common_*"]
  # Beside the libraries or the plug-ins, but neither.
  own_extras: ["libompi_dbg_msgq.*", "ompi_monitoring_prof.*"]
  # Strings that hold the release, unless --with-ident-string replaced it.
  version_symbols: [ompi_version_string, opal_version_string, orte_version_string, oshmem_version_string]
  # Symbols that nothing outside the tree defines.
  own_symbols: ["opal_*", "orte_*", "ompi_*", "oshmem_*", "mca_*"]
  library_releases: {"libopen-rte.*": "<5", "libmpi_cxx.*": "<5", "libompitrace.*": "<5", "libopen_mpi.*": ">=6"}
  # Only ever in git, so stale even in a snapshot, for which components.yaml is no proof.
  unreleased_components: [pmix/pmix114, pmix/pmix120]
  # Earlier releases link what they bundle into their own files.
  bundling_releases: ">=5"
  bundled_libraries: ["libpmix.*", "libprrte.*", "libompi-prrte.*", "libhwloc.*", "libevent*"]
  # The plug-in directories of bundled projects, each named after its project, and the files that load from them.
  plugin_hosts: {pmix: ["libpmix.*", "mca_pmix_pmix*"], prte: ["libprrte.*", "libompi-prrte.*"]}
  # In a build tree, this is made after the plug-ins.
  built_marker: ompi/tools/ompi_info/ompi_info
  # How much older than the core libraries a plug-in of the same install may be.
  install_seconds: 60
