# What `explain` knows. Causes come before the symptoms that they bring, and findings are given in this order.
# A pattern is matched against a log whose prefixes are gone and whose lines are joined by single spaces.
# docs/recipes.md explains the keys.

- id: run-as-root
  any: [has detected an attempt to run as root]
  cause: mpirun refuses to run as root
  fixes:
    - {releases: "<4", fix: "run as an ordinary user, or add `--allow-run-as-root`"}
    - fix: run as an ordinary user; in a container, add `--allow-run-as-root`, or set OMPI_ALLOW_RUN_AS_ROOT=1 and
        OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1

- id: no-ssh
  any: ['"plm_(?:rsh|ssh)_agent" was set to a path that could not be found']
  cause: mpirun wants ssh even for a job on one host, and does not find it
  fix: install an ssh client; for one host, `--mca plm_rsh_agent false` will do

- id: not-enough-slots
  any:
    - There are not enough slots available
    - All nodes which are allocated for this job are already filled
    - has requested more processes than the ppr
    - There are not enough nodes in your allocation
    - would result in binding more processes than (?:cpus|available cpus)
    - more processes have been requested than|More processors requested than permitted
  cause: more ranks were asked for than there are slots; a slot is a core, or under Slurm a task, but not a hardware thread
  fixes:
    - {releases: ">=5", fix: "ask Slurm for more tasks with `-n`, or add `--use-hwthread-cpus` or `--map-by :OVERSUBSCRIBE`"}
    - {fix: "ask Slurm for more tasks with `-n`, or add `--use-hwthread-cpus` or `--oversubscribe`"}

# --- Building

- id: clock-skew
  any:
    - '(?:aclocal|automake|autoconf|autoheader)[-\d.]*.{0,3} is missing on your system'
    - '(?:aclocal|automake)-[\d.]+: (?:command )?not found'
    - Clock skew detected
    - has modification time [\d.e+]+ s in the future
    - newly created file is older than distributed files
  cause: the source's file times are out of order, so make tries to regenerate the build system
  fix: unpack the original archive again and do not copy the tree; if the build disk's clock is off, add `--build-dir /tmp`

- id: configure-missing-library
  any:
    - links to both libnl and libnl-3
    - libnl version conflict|There is a libnl version conflict
  with: ["configure: error"]
  cause: a requested library is linked with both libnl and libnl-3, which crashes, so configure rejects it
  fix: install libnl3-devel and rebuild that library, or leave it out, as with `ompiup install SPEC --without ofi`

- id: removed-option
  any: [no longer supports PMI-1 or PMI-2]
  cause: Open MPI 5 has no `--with-pmi`; it speaks only PMIx
  fix: 'keep it for older releases, with `overrides: [{when: "<5", features: {pmi: yes}}]`, and use `srun --mpi=pmix`'

- id: removed-option
  any: [C\+\+ bindings were then removed from Open MPI|removed from Open MPI v5.0.0 in 2022]
  cause: Open MPI 5 has no C++ bindings
  fix: 'keep the option for older releases, with `overrides: [{when: "<5", configure: [--enable-mpi-cxx]}]`'

- id: configure-missing-library
  any:
    - '(?i)(?:support )?(?:was )?requested(?: \([^)]{0,80}\))?,? but (?:was |is |could )?not (?:be )?(?:found|available|located)'
    - '(?i)requested,? but (?:no suitable|unable to|cannot|can''t)'
    - '(?i)configure: WARNING: (?:Directory \S+ not found|Expected file \S+ not found|Could not find|Could not locate)'
    - '(?i)configure: error: (?:could not find|cannot find|unable to (?:find|locate))'
    - '(?i)configure: (?:error|WARNING): .{0,60}(?:library|header|headers|development files)s? (?:were |was )?not found'
    - 'configure: (?:error|WARNING): .{0,40}(?:is|are) required.{0,40}not found'
  with: ["configure: error"]
  cause: configure was asked for a library that it cannot find or link
  fix: install its development package, name its prefix with `--with NAME=DIR`, or build `--without NAME`;
    `ompiup detect` shows what is here

- id: compiler-mismatch
  any: ['sshmem_base_open\.c:\d+:\d+: error']
  cause: this compiler rejects an integer used as a pointer in this release's OpenSHMEM
  fix: "`ompiup install` adds the flag that it needs; by hand, configure with `--disable-oshmem`, or take 5.0.8 or later"

- id: compiler-mismatch
  any: ['inlining failed in call to .{1,3}always_inline.{1,6}mca_part_persist_start']
  cause: GCC 16 cannot compile this release
  fix: "`ompiup install` corrects the source; by hand, choose an older GCC or a release after 5.0.10"

- id: compiler-mismatch
  any:
    - 'error: [^\[]{0,200}\[-W(?:error=)?(?:int-conversion|incompatible-(?:function-)?pointer-types|implicit-function-declaration|implicit-int)\]'
    - multiple definition of .(?:opal|orte|ompi|mca|pmix)_
  cause: this compiler is stricter than those that the code was written for
  fix: 'take a later release or an older compiler, or set `compiler: {cflags: "-O3 -fcommon -fpermissive"}`'

- id: compiler-mismatch
  any:
    - Cannot read module file .{0,200}?mpi\w*\.mod
    - 'mpi\w*\.mod.{0,80}(?:different version of GNU Fortran|is not a GNU Fortran module file)'
    - (?:not generated by any release of this compiler|Corrupt or Old Module file).{0,80}(?:MPI|mpi)
    - error opening the compiled module file.{0,40}MPI
  cause: Open MPI's Fortran modules were made by another compiler than the one that reads them
  fix: install Open MPI for that compiler, with `ompiup install SPEC --fc COMPILER --name NAME`

- id: compiler-mismatch
  any:
    - C and (?:C\+\+|Fortran) compilers are not link compatible
    - It appears that your (?:C\+\+|Fortran) compiler is unable to (?:link|produce)
    - Could not run a simple (?:C|C\+\+|Fortran) program
  cause: the C, C++ and Fortran compilers do not work together
  fix: take all three from one suite, with `--cc`, `--cxx` and `--fc`, or with `--load-module`

- id: removed-option
  any:
    - was removed in MPI-3\.0
    - 'undefined (?:reference to|symbol:) .{0,3}(?i:p?mpi_(?:address|errhandler_(?:create|get|set)|type_(?:extent|hindexed|hvector|lb|ub|struct)|attr_(?:get|put|delete)|keyval_(?:create|free))_*)\b'
    - undefined (?:reference to|symbol:) .{0,3}ompi_mpi_[lu]b\b
    - MPI_[LU]B.{0,3} (?:undeclared|was not declared)|undeclared identifier .MPI_[LU]B
  cause: the program uses MPI-1 calls that Open MPI leaves out from 4.0 on
  fix: "use their replacements, such as MPI_Get_address; or add `configure: [--enable-mpi1-compatibility]` to the profile"

- id: removed-option
  any: ['the "sm" BTL is no longer available']
  cause: in Open MPI 3 and 4 the shared-memory transport is called vader, not sm
  fix: write `--mca btl self,vader`, or leave `btl` unset

- id: removed-option
  any: ['configure: (?:WARNING|error): unrecognized options?: --']
  severity: warning
  cause: this release does not know an option that configure was given
  fix: "`ompiup plan SPEC -- OPTION` shows what the release calls it, if anything"

# --- The wrong files

- id: stale-component
  any:
    - '(?:OPAL_PMIX_PMIX1(?:20|14)_|\bpmix1(?:20|14)_(?:fence|client))'
    - 'unable to open \S*mca_\w+: \S+: undefined symbol'
    - 'symbol lookup error: \S+/(?:openmpi|pmix)/\S*mca_\w+\.so: undefined symbol'
    - uses an MCA interface that is not recognized
    - 'unable to open \S*mca_\w+: lib(?:open-pal|open-rte|mpi|mca_common_\w+)\.so\S*: cannot open'
    - perhaps a missing symbol, or compiled for a different version of Open MPI
  cause: plug-ins of an earlier build are still in the prefix, and get loaded
  fix: run `ompiup purge PREFIX`; `ompiup install` never leaves any

- id: mixed-installs
  any:
    - 'undefined symbol: (?:ompi|opal|orte|mpi_fortran)_\w+(?: |$)'
    - 'libmpi\w*\.so\.\d+: cannot open shared object file'
    - 'lib(?:mpi|open-pal|open-rte)\w*\.so\.\d+, needed by \S+ may conflict with'
    - 'Symbol .ompi_\w+. has different size in shared object'
    - detected a mismatch in versions between two processes
    - Data unpack (?:would read past end of buffer|had inadequate space) in file \S*(?:nidmap|odls|plm|regx)
    - '(?:orted|prted): Error: unknown option'
  unless: ['(?:unable to open|symbol lookup error:) \S*mca_\w+', 'ompi_mpi_[lu]b\b']
  cause: the program, the launcher and the libraries do not all come from one Open MPI
  fix: compile and run through one install, as with `ompiup run NAME -- COMMAND`; `ompiup verify NAME --nodes 2` compares
    the nodes

# --- Launching

- id: slurm-node-name
  any: [process_orted_launch_report]
  with: ['SIGSEGV|Segmentation', 'slurm']
  rule: slurm-node-name
  cause: mpirun crashes, as 1.4.0 to 1.4.3 do where Slurm's node names differ from the hosts' own names

- id: slurm-node-name
  any: [Slurm's node names differ from the host names]
  severity: warning
  cause: Slurm's node names differ from the host names, so ranks started by srun may not use shared memory
  fix: make each NodeName equal to `hostname -s`, or start jobs with mpirun

- id: usock-handshake
  any: ['usock_peer_recv_connect_ack: received unexpected process', 'mca_oob_usock_peer_recv_handler: invalid socket state',
    'usock_peer_send_blocking: send\(\) to socket']
  cause: the usock channel of Open MPI 2 mixes up its peers in jobs that span nodes
  fix: 'run with `--mca oob ^usock`; `ompiup install` makes that the default for these releases'

- id: no-pmi
  any:
    - appears to have been direct launched using .srun.
    - OMPI was not built with SLURM(?:.s PMI)? support
    - No PMIx server was reachable, but a PMI1/2 was detected
    - PMI2?_Init failed to in\w+ize
    - (?i)(?:cannot find mpi plugin for|couldn.t find the specified plugin name for mpi/)\S*pmix?
    - Open MPI requires access to a local PMIx server
    - 'OPAL ERROR: (?:Not initialized|Unreachable) in file \S*(?:pmix\dx|ext\dx)_client\.c'
  cause: srun and this Open MPI share no PMI, so the ranks cannot find each other
  fixes:
    - {releases: ">=5", fix: "use `srun --mpi=pmix` if `srun --mpi=list` has it, and else mpirun; Open MPI 5 has no PMI-2"}
    - fix: use `srun --mpi=pmix` if `srun --mpi=list` has it, and else mpirun; `ompiup install` builds for the PMI that
        Slurm has

- id: pmix-mismatch
  any:
    - 'Framework: (?:psec|gds|bfrops|ptl) Component: \w+'
    - 'PMIX ERROR: (?:PMIX_ERR_)?(?:ERROR|NOT.SUPPORTED|NOT.FOUND|UNPACK.\S+|PACK.MISMATCH|BAD.PARAM|INVALID.CRED\w*|NO.PERMISSIONS) in file \S*(?:gds_ds\d+|dstore|gds_shmem|bfrop|ptl_|psec)'
    - 'UNPACK-PMIX-VALUE: UNSUPPORTED TYPE'
    - '(?i)mpi/pmix\S*: .{0,80}(?:incorrect PMIx library version|can ?not load PMIx library)'
    - PMIx (?:library )?version mismatch|version of PMIx .{0,60}(?:is not compatible|does not match)
    - 'undefined symbol: (?:PMIx|pmix)_\w+(?: |$)'
  unless: ['unable to open \S*mca_\w+: \S+: undefined symbol']
  cause: Open MPI and the launcher use builds of PMIx that do not agree
  fix: build against Slurm's PMIx with `--with pmix=DIR`, and name its plug-in with `srun --mpi`; where munge is the
    missing component, PMIX_MCA_psec=^munge serves meanwhile

- id: tmpdir
  any:
    - too long for the Unix domain socket
    - restriction for Unix.s socket.s path-length
    - call to mkdir was unable to create the desired directory
    - (?:orte|prte)_session_dir failed|session_dir\.c at line
    - temporary directories required by .{0,10} is on the list of prohibited
    - directory that appears to be mounted on a network filesystem
    - head of the session directory tree .{0,120}shared file system
    - not enough space for \S+ \(the shared-memory backing
    - unable to setup a rendezvous (?:point|file)
  cause: the temporary directory is too long a path, not writable, full, or on a network file system
  fix: "`export TMPDIR=/tmp`, or another short, local directory, on every node; in a container, enlarge /dev/shm"

- id: daemon-not-found
  any:
    - '\b(?:orted|prted): (?:[Cc]ommand )?not found'
    - '\b(?:orted|prted): No such file or directory'
    - '\b(?:orted|prted): error while loading shared libraries'
    - '(?:command not found|execve\(\)): \S*(?:orted|prted)\b'
  cause: the other nodes do not find Open MPI's daemon or its libraries
  fix: mount the install at the same path on every node, and start mpirun by its full path;
    `ompiup verify NAME --nodes 2` checks that

# --- Networks

- id: memlock
  any:
    - '(?:ibv_\w+|mlx5dv_\w+)\([^)]{0,150}\) failed(?: on \w+)?: Cannot allocate memory'
    - (?i)set max locked memory|max locked memory limit|\bmemlock limits?\b|RLIMIT_MEMLOCK is \d
    - failed to (?:initialize|register memory) .{0,40}(?:locked memory|in the driver)
    - configured to only allow registering part of your physical memory
  rule: memlock
  cause: too little memory may be locked for RDMA

- id: psm-link-down
  any:
    - no (?:hfi|InfiniPath|ipath) units are (?:active|available)
    - PSM2? was unable to open an endpoint
    - '(?:hfi|ipath)_wait_for_device:'
    - '(?:hfi|ipath)_userinit: assign_context command failed: Network is down'
    - PSM2? could not (?:set up|open) .{0,30}(?:context|device)|Could not detect network connectivity
    - \bin (?:amsh_ep_connreq_wrap|psm2?_ep_connect) \(
  cause: PSM was chosen on a host whose fabric ports are down; `--mca btl` does not turn it off
  fix: bring the link up, or run with `--mca pml ob1 --mca btl ^openib,ofi`

- id: openib-udcm
  any: ['btl_openib_connect_udcm\.c:\d+', udcm_module_finalize]
  rule: openib-udcm
  cause: the openib transport's connection manager aborts in MPI_Init, as 1.8.1 to 1.8.4 are known to

- id: openib-reduce-scatter
  any: [ompi_coll_base_reduce_scatter_intra_ring]
  with: ['Segmentation fault|SIGSEGV']
  cause: a crash in MPI_Reduce_scatter, as 4.0.0 has when the openib transport drives InfiniBand
  fix: drop `btl_openib_allow_ib`, and build with UCX, as with `ompiup install 4.1 --with ucx`

- id: ucx-unavailable
  any:
    - PML ucx cannot be selected
    - No components were able to be opened in the pml framework
    - 'Framework: (?:pml|osc|spml) Component: ucx'
    - 'unable to open mca_(?:pml|osc)_ucx: libuc[pstm]\.so'
    - UCX +(?:ERROR|WARN) +(?:no usable transports|no active messages transport|network devices? .{0,60} not available)
    - Failed to (?:create UCP worker|initialize UCX)|ucp_init failed
  cause: UCX is called for, but is not built in or finds no device on this node
  fixes:
    - {releases: "<4.0.6", fix: "leave `pml` unset, or run with `--mca pml ob1`; `ompiup detect` shows whether UCX and a port are here"}
    - fix: leave `pml` unset; without a Mellanox port UCX needs `--mca pml_ucx_tls any --mca pml_ucx_devices any`.
        `ompiup detect` shows whether UCX and a port are here

- id: cma-denied
  any:
    - Read -1, expected \d+, errno = (?:1|38)\b
    - CMA support is not available due to restrictive ptrace
    - process_vm_(?:readv|writev).{0,80}(?:Operation not permitted|Permission denied)
  cause: this kernel or container does not let one process read another's memory
  fixes:
    - {releases: ">=5", fix: "run with `--mca smsc ^cma`, or give the container `--cap-add=SYS_PTRACE`"}
    - {releases: "<5", fix: "run with `--mca btl_vader_single_copy_mechanism none`, or give the container `--cap-add=SYS_PTRACE`"}
    - fix: give the container `--cap-add=SYS_PTRACE`, or run with `--mca btl_vader_single_copy_mechanism none` (from 5.0,
        `--mca smsc ^cma`)

- id: tcp-interface
  any:
    - failed to TCP connect to a peer
    - mca_btl_tcp_endpoint_\w+\] connect\(\) to \S+ failed
    - mca_btl_tcp_endpoint_recv_connect_ack\] received unexpected process identifier
    - inbound MPI TCP connection request from a peer
    - accepted a TCP connection from what appears to be
    - Unable to find reachable pairing between local and remote interfaces
    - unable to complete a TCP connection to another process
    - invalid value was given for (?:btl|oob)_tcp_if_
  cause: TCP was tried over an interface that does not lead to the other node, such as a container's bridge, or a firewall is
    in the way
  fix: "name the cluster's subnet in the profile: `mca: {btl_tcp_if_include: 10.0.0.0/16}`"

- id: openib-warning
  any:
    - infiniband ports on a device are not used by default
    - error initializing an OpenFabrics device
    - OpenFabrics device found, but there are no active ports
    - No OpenFabrics connection schemes reported
    - No preset parameters were found for the device
    - 'unable to find any relevant network interfaces: Module: OpenFabrics'
  severity: warning
  cause: the deprecated openib transport complains about ports that it cannot or does not use
  fix: 'build with `--without verbs` wherever UCX is in, or set `mca: {btl: ^openib}`'

# Symptoms with many causes, so they come last.

- id: fatal-parameter
  any: ['Framework: (?:btl|mtl|coll|oob|plm|ras) Component: \w+']
  with: [A requested component was not found]
  cause: a parameter asks for a component that this build does not have or cannot load
  fix: take it out of the list; `ompiup doctor` shows where it is set
- id: daemon-not-found
  any: [was unable to reliably start one or more daemons, daemon died unexpectedly with status 127]
  unless: ['Permission denied \(|Host key verification failed|Could not resolve hostname']
  cause: Open MPI's daemon did not start on another node, mostly because it is not found there
  fix: mount the install at the same path on every node; `ompiup verify NAME --nodes 2` checks that
