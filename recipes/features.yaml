# What Open MPI can be built with. Features are decided in this order, so a condition may name an earlier one.
# docs/recipes.md explains the keys.

- name: ucx
  title: UCX
  releases: ">=1.10.2"
  options: [with-ucx]
  find:
    headers: [ucp/api/ucp.h]
    libraries: [ucp]
    variables: [UCX_ROOT, UCX_HOME, UCX_DIR, EBROOTUCX, HPCX_UCX_DIR]
    prefixes: [/opt/ucx*, /opt/ucx/*, /opt/ohpc/pub/mpi/ucx*/*, /cm/shared/apps/ucx*/*, /usr/local/ucx*,
      /opt/hpcx*/ucx, /opt/mellanox/hpcx*/ucx]
    pkg_config: ucx
    # configure tests this header, whatever ucx_info says.
    version_header: ucp/api/ucp_version.h
    version_macros: [UCP_API_MAJOR, UCP_API_MINOR]
    tool: [ucx_info, -v]
    tool_version: '(?:UCT version=|^# Version |Library version: )(\d[\w.]*)'
    plugin_directory: ucx
    # ucx_info says how it was configured.
    markers: [configured with, Configured with, --enable-mt]
  packages: ucx-devel (RHEL), libucp-devel (SUSE) or libucx-dev (Debian)
  refuse:
    - {releases: ">=4.0.6 <4.1 || >=4.1.1 <5", versions: "1.8", why: "UCX 1.8 can corrupt data; 1.9 or later is needed"}
    - {releases: ">=5", versions: "<1.9", why: "UCX 1.9 or later is needed"}
    - when: {fabric: [infiniband, roce]}
      lacks_plugin: libuct_ib
      why: it has no InfiniBand plug-in (the package ucx-ib), so jobs would fall back to TCP
  otherwise: no InfiniBand or RoCE fabric is in use
  provides: [pml/ucx, osc/ucx, spml/ucx, btl/uct]
  pml: ucx
  proof: [{components: [pml/ucx]}]

- name: verbs
  title: verbs
  releases: "<5"
  options: [with-verbs, with-openib]
  find: {headers: [infiniband/verbs.h], libraries: [ibverbs]}
  packages: rdma-core-devel (RHEL, SUSE) or libibverbs-dev (Debian)
  otherwise: no fabric here needs the deprecated openib transport
  provides: [btl/openib]
  pml: ob1
  proof: [{components: [btl/openib]}]

- name: psm
  title: PSM
  releases: "<5"
  options: [with-psm]
  # psm2-compat poses as this library, but has no header.
  find: {headers: [psm.h], libraries: [psm_infinipath]}
  packages: infinipath-psm-devel (RHEL, SUSE) or libpsm-infinipath1-dev (Debian)
  otherwise: no TrueScale port is active
  provides: [mtl/psm]
  pml: cm
  proof: [{components: [mtl/psm]}]

- name: psm2
  title: PSM2
  releases: ">=1.10"
  options: [with-psm2]
  find:
    headers: [psm2.h]
    libraries: [psm2]
    variables: [PSM2_ROOT, EBROOTPSM2]
    markers: [PSM2_LIB_REFCOUNT_CAP]
  packages: libpsm2-devel (RHEL, SUSE) or libpsm2-dev (Debian)
  refuse:
    - {releases: ">=4.1", lacks: PSM2_LIB_REFCOUNT_CAP, why: "PSM2 11.2.173 or later is needed"}
  otherwise: no Omni-Path port is active
  provides: [mtl/psm2]
  pml: cm
  proof: [{components: [mtl/psm2]}]

- name: ofi
  title: libfabric
  releases: ">=1.10"
  options: [with-ofi, with-libfabric]
  find:
    headers: [rdma/fabric.h]
    libraries: [fabric]
    variables: [LIBFABRIC_ROOT, OFI_ROOT, EBROOTLIBFABRIC]
    vendor_prefixes: [/opt/amazon/efa, /opt/cray/libfabric/*]
    prefixes: [/opt/libfabric*, /opt/libfabric/*, /opt/ohpc/pub/mpi/libfabric/*, /cm/shared/apps/libfabric*/*]
    pkg_config: libfabric
    version_header: rdma/fabric.h
    version_macros: [FI_MAJOR_VERSION, FI_MINOR_VERSION]
    tool: [fi_info, --version]
    tool_version: '^libfabric: (\d[\w.]*)'
  packages: libfabric-devel (RHEL, SUSE) or libfabric-dev (Debian)
  refuse:
    - {releases: "4.1", versions: "<1.5", why: "libfabric 1.5 or later is needed"}
    - {releases: ">=5", versions: "<1.9", why: "libfabric 1.9 or later is needed"}
    - {releases: "<4.1.7", versions: ">=2", why: "libfabric 2 needs Open MPI 4.1.7 or later"}
  otherwise: no fabric here needs libfabric
  provides: [mtl/ofi, btl/ofi]
  pml: cm
  proof: [{components: [mtl/ofi]}]

- name: ucc
  title: UCC
  releases: ">=4.1.4"
  options: [with-ucc]
  needs: [ucx]
  find:
    headers: [ucc/api/ucc.h]
    libraries: [ucc]
    variables: [UCC_ROOT, EBROOTUCC, HPCX_UCC_DIR]
    prefixes: [/opt/ucc*, /opt/ucc/*, /opt/hpcx*/ucc]
  packages: ucc-devel
  otherwise: it must match the UCX in use, so it is built only on request
  provides: [coll/ucc]
  proof: [{components: [coll/ucc]}]

- name: hcoll
  title: hcoll
  releases: ">=1.7.3 <6"
  options: [with-hcoll]
  find:
    headers: [hcoll/api/hcoll_api.h]
    libraries: [hcoll]
    variables: [HPCX_HCOLL_DIR]
    prefixes: [/opt/mellanox/hcoll, /opt/hpcx*/hcoll]
  packages: hcoll, from MOFED or HPC-X
  otherwise: it takes over collectives once built in, so it is built only on request
  provides: [coll/hcoll]
  proof: [{components: [coll/hcoll]}]

- name: slurm
  title: Slurm
  options: [with-slurm]
  auto: [{when: {site: [slurm]}, why: "Slurm is installed: mpirun uses a job's allocation"}]
  otherwise: Slurm is not installed
  provides: [plm/slurm, ras/slurm]
  proof: [{components: [plm/slurm], launcher: true}]

- name: pmi
  title: Slurm's PMI-2
  releases: ">=1.5.5 <5"
  options: [with-pmi]
  find:
    headers: [slurm/pmi2.h, slurm-wlm/pmi2.h]
    libraries: [pmi2]
    prefixes: [/opt/slurm, /cm/shared/apps/slurm/current]
    beside: srun
  packages: slurm-devel and slurm-libpmi (RHEL), slurm-devel (SUSE) or libpmi2-0-dev (Debian)
  auto:
    - when: {site: [slurm_pmi2], any: [{not: {site: [slurm_pmix]}}, {release: "<2"}]}
      why: PMI-2 is the only way for srun to start this release here
    - when: {release: "<4", revision: 2, site: [slurm_pmi2], library: {slurm-pmix: ">=4"}}
      why: this release crashes under Slurm's PMIx, which is too new for it
  otherwise: srun does not need it here
  provides: [pmix/s1, pmix/s2]
  proof:
    - {releases: "<2", components: [ess/pmi]}
    - {components: [pmix/s1, pmix/s2]}

- name: pbs
  title: PBS
  options: [with-tm]
  # From 6.1 PBS is off unless asked for, and daemons start through its program pbs_tmrsh.
  instead:
    - {when: {release: ">=6.1", revision: 2, with: [pbs]}, configure: ["--with-pbs={{prefix}}"]}
    - {when: {release: ">=6.1", revision: 2}, configure: [--without-pbs]}
  find:
    headers: [tm.h]
    libraries: [pbs, torque]
    variables: [PBS_EXEC]
    prefixes: [/opt/pbs, /opt/pbs/default, /opt/torque*, /cm/shared/apps/pbspro/current, /cm/shared/apps/openpbs/current]
    beside: qstat
  packages: openpbs-devel, pbspro-devel or torque-devel
  auto: [{when: {site: [pbs]}, why: "PBS is installed: mpirun starts ranks through it"}]
  otherwise: PBS is not installed
  when_missing: warning
  provides: [plm/tm]
  proof:
    - {releases: ">=6.1", components: [ras/pbs], launcher: true}
    - {components: [plm/tm], launcher: true}

- name: lsf
  title: LSF
  options: [with-lsf]
  # These releases take `no` for a directory.
  instead:
    - when: {release: "<=2.1.2 || 3.0.0", revision: 2, without: [lsf], under: {lsf: [/usr, /usr/local]}}
      configure: ["--enable-mca-no-build=ess-lsf,plm-lsf,ras-lsf"]
  find:
    headers: [lsf/lsbatch.h]
    libraries: [bat]
    # LSF keeps its libraries in PREFIX/ARCHITECTURE/lib.
    libdir_variable: LSF_LIBDIR
    library_directories: ["linux*/lib"]
    prefixes: ["/opt/ibm/lsf*/[0-9]*", "/opt/ibm/lsfsuite/lsf/[0-9]*", "/opt/lsf/[0-9]*", "/usr/share/lsf/[0-9]*"]
  libdir_option: with-lsf-libdir
  packages: LSF's own include directory (RHEL 8 also needs libnsl2-devel)
  auto: [{when: {site: [lsf]}, why: "LSF is installed: mpirun starts ranks through it"}]
  otherwise: LSF is not installed
  when_missing: warning
  provides: [plm/lsf, ras/lsf]
  proof:
    # From 6.0 only a component with parameters can be seen, and plm/lsf has none.
    - {releases: ">=6", components: [plm/lsf, ras/lsf], launcher: true}
    - {components: [plm/lsf], launcher: true}

- name: sge
  title: Grid Engine
  options: [with-sge]
  auto: [{when: {site: [sge]}, why: "Grid Engine is installed: mpirun uses a job's allocation"}]
  otherwise: Grid Engine is not installed
  provides: [ras/gridengine]
  proof: [{components: [ras/gridengine], launcher: true}]

- name: pals
  title: PALS
  releases: ">=6"
  options: [with-pals]
  instead:
    - {when: {without: [pals], not: {revision: 2}}, configure: []}
    # configure ignores a directory that is given with the option.
    - when: {with: [pals], not: {under: {pals: [/usr]}}}
      configure: [--with-pals, "with_libpals={{prefix}}"]
  find:
    headers: [pals.h]
    libraries: [pals]
    prefixes: [/opt/cray/pals/default, /opt/cray/pals/*, /opt/cray/pe/pals/*]
    pkg_config: libpals
  packages: HPE's PALS with its header
  auto: [{when: {revision: 2}, why: "PALS is installed: mpirun starts ranks through it"}]
  otherwise: it is left to configure
  provides: [plm/pals]
  proof: [{components: [plm/pals], launcher: true}]

- name: cuda
  title: CUDA
  releases: ">=1.7"
  options: [with-cuda]
  # With no directory, configure looks in /usr/local/cuda.
  instead:
    - when: {release: ">=5", revision: 2, with: [cuda], under: {cuda: [/usr]}}
      configure: [--with-cuda=/usr, "--with-cuda-libdir={{libdir}}"]
    - {when: {revision: 2, with: [cuda], under: {cuda: [/usr]}}, configure: [--with-cuda=/usr]}
  find:
    headers: [cuda.h]
    libraries: [cuda]
    library_directories: [lib64/stubs, lib/stubs, "targets/*/lib/stubs", "lib/*-linux-gnu/stubs"]
    library_optional: true
    variables: [CUDA_HOME, CUDA_ROOT, CUDA_PATH, EBROOTCUDA]
    vendor_prefixes: [/usr/local/cuda]
    prefixes: [/usr/local/cuda-*, /opt/cuda, /cm/shared/apps/cuda*/toolkit/*]
    beside: nvcc
    version_header: cuda.h
    version_pattern: '#define\s+CUDA_VERSION\s+(\d+)(\d\d)\d\b'
    markers: [CU_MEM_LOCATION_TYPE_HOST_NUMA]
  libdir_option: with-cuda-libdir
  # The library directory holds the driver's stub, which must never be found at run time.
  run_path: false
  packages: the CUDA toolkit
  refuse:
    - {releases: ">=5", lacks: library, why: "its stubs/libcuda.so is needed"}
    - releases: "4.1.7"
      lacks: CU_MEM_LOCATION_TYPE_HOST_NUMA
      when: {revision: 2}
      why: it does not compile against a toolkit this old; 4.1.8 does
  auto:
    - {when: {site: [nvidia_driver]}, why: the NVIDIA driver is loaded}
    - {when: {site: [cluster]}, why: "the toolkit is installed, and compute nodes may have GPUs that this host lacks"}
  otherwise: there is no NVIDIA driver and no cluster
  provides: [btl/smcuda]
  proof:
    - {releases: "<1.8", components: [btl/smcuda]}
    - {output: "^mca:mpi:base:param:mpi_built_with_cuda_support:value:true"}

- name: rocm
  title: ROCm
  releases: ">=5"
  options: [with-rocm]
  # With no directory, configure looks in /opt/rocm.
  instead:
    - when: {revision: 2, with: [rocm], under: {rocm: [/usr]}}
      configure: [--with-rocm=/usr, "with_rocm_libdir={{libdir}}"]
  find:
    headers: [hip/hip_runtime.h]
    libraries: [amdhip64]
    variables: [ROCM_PATH, ROCM_HOME]
    vendor_prefixes: [/opt/rocm]
    prefixes: [/opt/rocm-*]
    version_file: .info/version
  packages: rocm-hip-runtime-devel (RHEL, SUSE) or rocm-hip-runtime-dev (Debian)
  refuse:
    - {releases: "5.0.0", versions: ">=6", when: {revision: 2}, why: "ROCm 6 needs Open MPI 5.0.1 or later"}
  avoid:
    # From revision 2 a source fix adds the header.
    - releases: ">=5.0.1 <=5.0.8"
      when: {not: {revision: 2}}
      why: its ROCm code misses a header and may not compile; 5.0.9 has the fix
  auto:
    - {when: {site: [amd_gpu]}, why: an AMD GPU is present}
    - {when: {site: [cluster]}, why: "ROCm is installed, and compute nodes may have GPUs that this host lacks"}
  otherwise: there is no AMD GPU and no cluster
  proof: [{components: [accelerator/rocm]}]

- name: ze
  title: Level Zero
  releases: ">=6"
  options: [with-ze]
  instead:
    - {when: {without: [ze], not: {revision: 2}}, configure: []}
    # With no directory, configure looks in /opt/ze.
    - {when: {with: [ze]}, configure: ["--with-ze={{prefix}}", "with_ze_libdir={{libdir}}"]}
  find: {headers: [level_zero/ze_api.h], libraries: [ze_loader], prefixes: [/opt/ze], pkg_config: level-zero}
  packages: level-zero-devel (RHEL, SUSE) or libze-dev (Debian)
  auto: [{when: {revision: 2}, why: "Level Zero is installed, for Intel's GPUs"}]
  otherwise: it is left to configure
  proof: [{components: [accelerator/ze]}]

- name: knem
  title: knem
  releases: ">=1.5"
  options: [with-knem]
  find: {headers: [knem_io.h], prefixes: [/opt/knem-*, /opt/knem]}
  packages: knem, from MOFED
  auto: [{when: {site: [knem_device]}, why: "/dev/knem is there: large messages within a node take one copy"}]
  otherwise: there is no /dev/knem, so every job would warn
  proof:
    - {releases: ">=5", components: [smsc/knem]}
    - {output: ":(btl_sm_have_knem_support:value:(true|1)|btl_vader_single_copy_mechanism:enumerator:.*knem)"}

- name: xpmem
  title: XPMEM
  releases: ">=1.7"
  options: [with-xpmem]
  find:
    headers: [xpmem.h]
    libraries: [xpmem]
    prefixes: [/opt/xpmem, /opt/cray/xpmem/default, /opt/cray/xpmem/*]
    pkg_config: cray-xpmem
  packages: libxpmem-devel (RHEL, SUSE) or libxpmem-dev (Debian)
  auto: [{when: {site: [xpmem_device]}, why: "/dev/xpmem is there: large messages within a node take one copy"}]
  otherwise: there is no /dev/xpmem
  proof:
    - {releases: ">=5", components: [smsc/xpmem]}
    - {releases: ">=1.8.4", output: ":btl_vader_single_copy_mechanism:enumerator:.*xpmem"}
    - {components: [btl/vader]}

- name: lustre
  title: Lustre
  releases: ">=1.7"
  options: [with-lustre]
  instead:
    # Plans from before revision 2 passed this to releases that ignore it.
    - {when: {release: "<2", not: {revision: 2}}, configure: [--without-lustre]}
    # These releases take `yes` and `no` for directories.
    - when: {release: ">=2 <=2.0.2 || >=2.1.0 <=2.1.1", revision: 2, with: [lustre], under: {lustre: [/usr]}}
      configure: [--with-lustre=/usr]
    - when: {release: ">=2 <=3.0.2 || >=3.1.0 <=3.1.2", revision: 2, without: [lustre], under: {lustre: [/usr, /usr/local]}}
      configure: [--enable-mca-no-build=fs-lustre]
  find: {headers: [lustre/lustreapi.h], libraries: [lustreapi]}
  packages: lustre-client-devel or lustre-dev
  refuse: [{releases: "<2", why: "releases before 2.0 leave their Lustre component out"}]
  auto: [{when: {site: [lustre_mount]}, why: a Lustre file system is mounted}]
  otherwise: no Lustre file system is mounted
  when_missing: notice
  proof: [{components: [fs/lustre]}]

- name: gpfs
  title: GPFS
  releases: ">=4.1"
  options: [with-gpfs]
  find: {headers: [gpfs.h], libraries: [gpfs], prefixes: [/usr/lpp/mmfs]}
  packages: gpfs.base
  auto: [{when: {site: [gpfs_mount]}, why: a GPFS file system is mounted}]
  otherwise: no GPFS file system is mounted
  when_missing: notice
  proof: [{components: [fs/gpfs]}]

- name: fortran
  title: Fortran
  options: [enable-mpi-fortran, enable-mpi-f90]
  requires: {site: [fortran_compiler]}
  unmet: there is no Fortran compiler
  packages: gfortran
  auto: [{why: a Fortran compiler is there}]
  when_missing: notice
  proof: [{output: '^bindings:(mpif\.h|f77):"?yes'}]

- name: oshmem
  title: OpenSHMEM
  releases: ">=1.7.5"
  options: [enable-oshmem]
  requires:
    any: [{with: [ucx]}, {release: "<3"}]
    not: {release: ">=4.1.7", revision: 2, library: {ucx: "<1.10"}}
  unmet: it needs UCX, which is off or too old (from 4.1.7, older than 1.10)
  auto: [{when: {with: [ucx]}, why: "UCX is on, which is all that it needs"}]
  otherwise: UCX is off
  proof: [{file: bin/oshcc}]

# It has no `options`, so a profile's own --with-valgrind goes to configure as it is.
- name: valgrind
  title: Valgrind
  releases: ">=1.4"
  instead:
    - {when: {with: [valgrind], under: {valgrind: [/usr]}}, configure: [--enable-memchecker, --with-valgrind]}
    - {when: {with: [valgrind]}, configure: [--enable-memchecker, "--with-valgrind={{prefix}}"]}
    - {when: {without: [valgrind]}, configure: []}
  find: {headers: [valgrind/memcheck.h], beside: valgrind, pkg_config: valgrind}
  run_path: false
  packages: valgrind-devel (RHEL, SUSE) or valgrind (Debian)
  requires: {debug: true}
  unmet: its checks are for debug builds
  otherwise: its checks of message buffers slow every call
  proof: [{components: [memchecker/valgrind]}]

# Open MPI carries a copy of each of the rest: on means external, and off means internal.

- name: prrte
  title: PRRTE
  releases: ">=5"
  bundled: true
  options: [with-prrte]
  needs: [pmix]
  find:
    headers: [prte_version.h, prte.h]
    libraries: [prrte]
    variables: [PRRTE_ROOT, EBROOTPRRTE]
    prefixes: [/opt/prrte*, /opt/prrte/*]
    beside: prterun
    version_header: prte_version.h
    version_macros: [PRTE_VERSION_MAJOR, PRTE_VERSION_MINOR, PRTE_VERSION_RELEASE]
  packages: prrte-devel (RHEL) or libprrte-dev (Debian)
  refuse: [{versions: "<3", why: "PRRTE 3.0 or later is needed"}]
  # Only the system's: one elsewhere may have been built without Slurm, which no check on one host would show.
  auto:
    - when: {revision: 2, site: [slurm_pmix], under: {prrte: [/usr], pmix: [/usr]}}
      why: upstream advises an external PRRTE beside an external PMIx
  otherwise: the bundled launcher is the one that this release was tested with
  proof:
    - {releases: "<6", absent_file: bin/prted}
    - {absent_file: "bin/*prted"}

- name: pmix
  title: PMIx
  releases: ">=2"
  bundled: true
  options: [with-pmix]
  # They must be the copies that PMIx itself is linked with.
  needs: [hwloc, libevent]
  match_slurm: true
  find:
    headers: [pmix.h]
    libraries: [pmix]
    variables: [PMIX_ROOT, PMIX_HOME, PMIX_DIR, EBROOTPMIX]
    prefixes: ["/usr/lib/*/pmix2", /opt/pmix*, /opt/pmix/*, /opt/ohpc/admin/pmix, /cm/shared/apps/*pmix*/*, /usr/local/pmix*]
    beside: pmix_info
    pkg_config: pmix
    version_header: pmix_version.h
    version_macros: [PMIX_VERSION_MAJOR, PMIX_VERSION_MINOR, PMIX_VERSION_RELEASE]
  packages: pmix-devel (RHEL, SUSE) or libpmix-dev (Debian)
  refuse:
    - {releases: "2", versions: ">=2", why: "only PMIx 1.x works"}
    - {releases: "3", versions: "<1.2", why: "PMIx 1.2 or later is needed"}
    - {releases: "<4.0.6 || >=4.1 <4.1.2", versions: ">=4", why: "PMIx 4 needs Open MPI 4.0.6 or 4.1.2"}
    - {releases: "5", versions: "<4.2.4", why: "the bundled PRRTE needs PMIx 4.2.4 or later"}
    - {releases: "4.0.0", versions: ">=3.1", when: {revision: 2}, why: "PMIx 3.1 needs Open MPI 4.0.1 or later"}
    - releases: ">=5.0.8 <6"
      versions: ">=6"
      when: {not: {revision: 2, with: [prrte], library: {prrte: ">=4"}}}
      why: configure refuses PMIx 6 for the bundled PRRTE; it needs an external PRRTE 4
    - {releases: ">=6", versions: "<6.1", why: "the bundled PRRTE needs PMIx 6.1 or later"}
    - releases: ">=6.1"
      versions: "<7"
      when: {revision: 2, without: [prrte]}
      why: the bundled PRRTE needs PMIx 7 or later
  avoid:
    - {releases: "3", versions: ">=3", why: "PMIx 3 is untested with this release"}
    - {releases: "<4.1.6", versions: ">=4.2.3", why: "PMIx 4.2.3 and later are known to work only from Open MPI 4.1.6"}
    - {releases: "4", versions: ">=5", why: "Open MPI 4 has had trouble with PMIx 5"}
    - releases: ">=5 <=5.0.3"
      versions: ">=4.2.6 <5"
      when: {not: {revision: 2}}
      why: it may need a patch to compile against this PMIx
    - releases: ">=5 <=5.0.3"
      versions: ">=4.2.5 <=4.2.7"
      when: {revision: 2, without: [prrte]}
      why: the bundled PRRTE needs a patch to compile against this PMIx
    - {releases: ">=5 <5.0.8", versions: ">=6", why: "PMIx 6 is untested with this release"}
  auto: [{when: {site: [slurm_pmix]}, why: "Slurm's PMIx plug-in uses it, so srun can start the ranks"}]
  otherwise: no scheduler here calls for a particular PMIx
  proof:
    - {releases: "<5", components: [pmix/external, pmix/ext1x, pmix/ext2x, pmix/ext3x]}
    - {absent_file: "lib*/libpmix.so"}

- name: hwloc
  title: hwloc
  releases: ">=1.5.2"
  bundled: true
  options: [with-hwloc]
  find:
    headers: [hwloc.h]
    libraries: [hwloc]
    variables: [HWLOC_ROOT, HWLOC_DIR, EBROOTHWLOC]
    prefixes: [/opt/hwloc*, /opt/hwloc/*, /opt/ohpc/pub/libs/hwloc, /cm/shared/apps/hwloc*/*]
    pkg_config: hwloc
    version_header: hwloc/autogen/config.h
    version_macros: [HWLOC_VERSION_MAJOR, HWLOC_VERSION_MINOR, HWLOC_VERSION_RELEASE]
  packages: hwloc-devel (RHEL, SUSE) or libhwloc-dev (Debian)
  refuse:
    - {releases: "<4", versions: ">=2", why: "only hwloc 1.x works"}
    - {releases: "5", versions: "<1.11 || >=3", why: "hwloc 1.11 to 2.x is needed"}
    - {releases: ">=6", versions: "<2.1 || >=3", why: "hwloc 2.1 to 2.x is needed"}
  otherwise: the bundled copy cannot be broken by a system upgrade
  proof:
    - {releases: "<5", components: [hwloc/external]}
    - {absent_file: "lib*/libhwloc.so"}

- name: libevent
  title: libevent
  releases: ">=1.7.4"
  bundled: true
  options: [with-libevent]
  find:
    headers: [event2/event.h, event.h]
    libraries: [event_core, event]
    variables: [LIBEVENT_ROOT, EBROOTLIBEVENT]
    prefixes: [/opt/libevent*, /opt/libevent/*]
    pkg_config: libevent
  packages: libevent-devel (RHEL, SUSE) or libevent-dev (Debian)
  refuse: [{releases: ">=5", versions: "<2.0.21", why: "libevent 2.0.21 or later is needed"}]
  otherwise: the bundled copy cannot be broken by a system upgrade
  proof:
    - {releases: "<5", components: [event/external]}
    - {absent_file: "lib*/libevent_core.so"}
