# configure's options, each under its positive spelling: `with-x` stands for --with-x and --without-x alike.

# The releases that know each option. Others ignore it with a warning, or stop.
releases:
  enable-cxx-exceptions: "<5"
  enable-debug: ">=1.4"
  enable-dlopen: ">=1.4"
  enable-io-romio: "<6"
  enable-mca-dso: ">=1.4"
  enable-mca-no-build: ">=1.4"
  enable-mca-static: ">=1.4"
  enable-mem-debug: ">=1.4"
  enable-memchecker: ">=1.4"
  enable-mpi-cxx: "<5"
  enable-mpi-cxx-seek: "<5"
  enable-mpi-f77: "<1.7"
  enable-mpi-f90: "<1.7"
  enable-mpi-fortran: ">=1.7.0"
  enable-mpi-java: ">=1.7.4 <=6.0"
  enable-mpi-thread-multiple: ">=1.5.4 <3"
  enable-mpi-threads: "<=1.5.3"
  enable-mpi1-compatibility: ">=4.0.0"
  enable-mpirun-prefix-by-default: "<5"
  enable-orterun-prefix-by-default: "<5"
  enable-oshmem: ">=1.7.5"
  enable-prte-prefix-by-default: ">=5.0.0"
  enable-psm2-version-check: ">=4.1.2"
  enable-sphinx: ">=5.0.0"
  enable-standard-abi: ">=6.0"
  enable-wrapper-rpath: ">=1.7.4"
  enable-wrapper-runpath: ">=3.0.5"
  with-cma: ">=1.7.0"
  with-cuda: ">=1.7.0"
  with-cuda-libdir: ">=1.7.0 <=1.7.2 || >=5.0.0"
  with-fca: ">=1.5.0 <5"
  with-gpfs: ">=4.1.0"
  with-hcoll: ">=1.7.3 <6"
  with-hwloc: ">=1.5.2"
  with-io-romio-flags: "<6"
  with-knem: ">=1.5.0"
  with-libevent: ">=1.7.4"
  with-libfabric: ">=1.10.0"
  with-lsf: ">=1.4"
  with-lustre: ">=2.0.0"
  with-mxm: ">=1.5.4 <5"
  with-ofi: ">=3.0.4"
  with-openib: "<2"
  with-pals: ">=6.0"
  with-pbs: ">=5"
  with-platform: ">=1.4"
  with-pmi: ">=1.5.5 <5"
  with-pmi-libdir: ">=1.8.5 <5"
  with-pmix: ">=2.0.0"
  with-prrte: ">=5.0.0"
  with-psm: "<5"
  with-psm2: ">=1.10.0"
  with-rocm: ">=5.0.0"
  with-sge: ">=1.4"
  with-slurm: ">=1.4"
  with-tm: ">=1.4"
  with-ubcl: ">=6.0"
  with-ucc: ">=4.1.4"
  with-ucx: ">=1.10.2"
  with-ucx-libdir: ">=1.10.2"
  with-valgrind: ">=1.4"
  with-verbs: ">=1.7.0 <5"
  with-xpmem: ">=1.7.0"
  with-ze: ">=6.0"

# Each list is one option under the names that it has had.
renamed:
  - [with-verbs, with-openib]
  - [with-ofi, with-libfabric]
  - [with-ofi-libdir, with-libfabric-libdir]
  - [enable-mpi-fortran, enable-mpi-f90, enable-mpi-f77]
  - [enable-mpi-thread-multiple, enable-mpi-threads]
  - [enable-mpirun-prefix-by-default, enable-prte-prefix-by-default, enable-orterun-prefix-by-default]

# configure heeds only the last of each, so the recipes' values are joined, with this between them.
lists: {enable-mca-dso: ",", enable-mca-no-build: ",", with-io-romio-flags: " "}

# Where files go is ompiup's choice: a tree that is not wholly in its prefix cannot be staged or swapped.
reserved: [prefix, exec-prefix, bindir, sbindir, libexecdir, sysconfdir, sharedstatedir, localstatedir, runstatedir,
  libdir, includedir, datarootdir, datadir, infodir, localedir, mandir, docdir, srcdir, cache-file]

# The other options of 4.1.4 and 5.0.7. They go to any release unchanged; the list only serves to catch typos.
others: [
  enable-alt-short-float, enable-binaries, enable-branch-probabilities, enable-btl-portals4-flow-control,
  enable-builtin-atomics, enable-builtin-atomics-for-ppc, enable-c11-atomics, enable-contrib-no-build,
  enable-coverage, enable-cuda, enable-nvml, enable-debug-symbols,
  enable-dependency-tracking, enable-devel-check, enable-dl-dlopen,
  enable-dummy-handshake, enable-event-debug, enable-event-devpoll, enable-event-epoll, enable-event-evport,
  enable-event-kqueue, enable-event-poll, enable-event-rtsig, enable-event-select, enable-event-signal,
  enable-fast-install, enable-getpwuid, enable-grequest-extensions, enable-heterogeneous, enable-hwloc-lib-checks,
  enable-hwloc-pci, enable-io-ompio, enable-ipv6, enable-libevent-lib-checks, enable-libev-lib-checks,
  enable-libompitrace, enable-libtool-lock, enable-mca-direct, enable-mem-profile, enable-mmap-shmem,
  enable-mmap-sshmem, enable-mpi-ext, enable-mpi-interface-warning, enable-mtl-portals4-flow-control,
  enable-nonglobal-dlopen, enable-ompi-support, enable-opal-btl-usnic-unit-tests, enable-openib-control-hdr-padding,
  enable-openib-dynamic-sl, enable-openib-rdmacm, enable-openib-rdmacm-ibaddr, enable-openib-udcm,
  enable-option-checking, enable-oshmem-compat, enable-oshmem-fortran, enable-oshmem-profile, enable-peruse,
  enable-per-user-config-files, enable-picky, enable-pmix-binaries, enable-pmix-dlopen, enable-pmix-lib-checks,
  enable-pmix-timing, enable-posix-shmem, enable-pretty-print-stacktrace, enable-prte-dlopen, enable-pty-support,
  enable-python-bindings, enable-script-wrapper-compilers, enable-shared, enable-show-load-errors-by-default,
  enable-silent-rules, enable-sparse-groups, enable-spc, enable-static, enable-sysv-shmem, enable-sysv-sshmem,
  enable-timing, enable-uct-version-check, enable-verbs-sshmem, enable-visibility, enable-weak-symbols,
  enable-werror, with-aix-soname, with-alps, with-alps-libdir, with-argobots, with-argobots-libdir,
  with-broken-qsort, with-cray-pmi, with-cray-xpmem, with-cross, with-cs-fs, with-devel-headers, with-dst-checksum,
  with-exflags, with-flux-pmi, with-flux-pmi-library, with-ft, with-gnu-ld, with-hwloc-extra-libs,
  with-hwloc-libdir, with-hwloc-plugins-path, with-ident-string, with-ime, with-jdk-bindir, with-jdk-dir,
  with-jdk-headers, with-libev, with-libevent-extra-libs, with-libevent-libdir, with-libev-extra-libs,
  with-libev-libdir, with-libfabric-libdir, with-libltdl, with-libltdl-libdir, with-libmpi-name, with-libnl,
  with-libnl-libdir, with-lsf-libdir, with-max-datarep-string, with-max-error-string, with-max-info-key,
  with-max-info-val, with-max-object-name, with-max-port-name, with-max-processor-name, with-max-pset-name-len,
  with-max-stringtag-len, with-memkind, with-memory-manager, with-moab, with-moab-libdir, with-mpi-moduledir,
  with-mpi-param-check, with-munge, with-munge-libdir, with-mxm-libdir, with-ofi-libdir, with-ompi-pmix-rte,
  with-orte, with-oshmem-param-check, with-package-string, with-pic, with-platform-patches-dir,
  with-pmix-extra-libs, with-pmix-headers, with-pmix-libdir, with-pmix-package-string, with-pmix-platform,
  with-pmix-platform-patches-dir, with-pml-ob1-matching, with-portals4, with-portals4-libdir,
  with-portals4-max-md-size, with-portals4-max-va-size, with-proxy-bugreport, with-proxy-package-name,
  with-proxy-version-string, with-prrte-bindir, with-prrte-libdir, with-prte-platform,
  with-prte-platform-patches-dir, with-psm2-libdir, with-psm-libdir, with-pvfs2, with-qthreads,
  with-qthreads-libdir, with-show-load-errors, with-singularity, with-sysroot, with-tests-examples, with-threads,
  with-timer, with-tm-libdir, with-treematch, with-treematch-include, with-treematch-libdir, with-udreg, with-ugni,
  with-usnic, with-verbs-libdir, with-verbs-usnic, with-wrapper-cc, with-wrapper-cflags, with-wrapper-cflags-prefix,
  with-wrapper-cxxflags, with-wrapper-cxxflags-prefix, with-wrapper-fcflags, with-wrapper-fcflags-prefix,
  with-wrapper-ldflags, with-wrapper-libs, with-x, with-xpmem-libdir, with-zlib, with-zlibng, with-zlibng-libdir,
  with-zlib-libdir]
