#include "explained.hpp"
#include "harness/sandbox.hpp"

namespace ompiup::test {
namespace {

std::string crash_with(const std::string& signal, const Strings& frames) {
  auto log = fmt::format("[n1:7] Signal: {}\n[n1:7] [ 0] /lib/libc.so.6(+0x3c050)[0x7f01]\n", signal);
  for (std::size_t i = 0; i < frames.size(); ++i) {
    log += fmt::format("[n1:7] [{:2}] {}[0x7f02]\n", i + 1, frames[i]);
  }
  return log + "mpirun noticed that process rank 1 with PID 7 on node n1 exited on signal 11\n";
}

TEST_CASE("each tool's way to fail is known", "[explain]") {
  const auto [id, log] = GENERATE(table<std::string, std::string>({
      {"ssh-login", "me@n2: Permission denied (publickey).\nORTE was unable to reliably start one or more daemons."},
      {"fortran-line-too-long", "a.F90:3:132:\n\nError: Line truncated at (1) [-Werror=line-truncation]"},
      {"unsupported-processor", "../.libs/libopen-pal.so: undefined reference to `opal_atomic_wmb'"},
      {"ucx-version", "make[2]: *** [Makefile:9: btl_uct_rdma.lo] Error 1"},
      {"unknown-failure", "[n1:7] [ 5] /lib/libc.so.6(+0x10)[0x7f00]\n[n1:7] [ 6] /lib/libz.so.1(deflate+0x1)[0x7f10]"},
      {"slurm-pmix",
       "slurmstepd: error: mpi/pmix_v4: pmixp_p2p_send: n1 [0]: send failed, rc=2\nsrun: error: Node failure on n2"},
      {"external-pmix-libevent", "configure: WARNING: EXTERNAL PMIX SUPPORT REQUIRES USE OF EXTERNAL HWLOC"},
      {"moved-install", "mpirun: Error: unknown option \"--allow-run-as-root\""},
      {"mpirun-usage", "mpirun: Error: unknown option \"--ppn\""},
      {"ssh-unreachable", "ssh: connect to host n2 port 22: No route to host"},
      {"mpi-not-on-path", "job.sh: line 4: mpirun: command not found"},
      {"library-too-old", "./a: /lib/libstdc++.so.6: version `GLIBCXX_3.4.29' not found (required by ./a)"},
      {"symbol-missing", "./a: symbol lookup error: /x/libfoo.so: undefined symbol: bar"},
      {"not-enough-slots", "Sorry! You were supposed to get help about:\n  prte-rmaps-base:alloc-error\n"
                           "But I couldn't open the help file:\n  (null). Sorry!"},
      {"memlock", "[n1:7] 3 more processes have sent help message help-mpi-btl-openib.txt / init-fail-no-mem"},
      {"no-ssh", "  orte_plm_base_select failed\n  --> Returned value Not found (-13) instead of ORTE_SUCCESS"},
      {"invalid-count", "mpi4py.MPI.Exception: MPI_ERR_COUNT: invalid count argument"},
      {"one-sided-window", "*** An error occurred in MPI_Win_create\n*** MPI_ERR_WIN: invalid window"},
      {"invalid-handle", "*** An error occurred in MPI_Win_fence\n*** MPI_ERR_WIN: invalid window"},
      {"communicators-used-up", "*** An error occurred in MPI_Comm_dup\n*** MPI_ERR_INTERN: internal error"},
      {"spawn-failed", "*** An error occurred in MPI_Comm_accept\n*** MPI_ERR_UNKNOWN: unknown error"},
      {"remote-shell", "Illegal variable name.\nORTE was unable to reliably start one or more daemons."},
      {"executable-not-found", "slurmstepd: error: execve(): ./solver: Permission denied"},
      {"slurm-error", "srun: error: Task launch for 1.0 failed on node n2: Invalid job credential"},
      {"mixed-installs", "A requested component was not found, or was unable\nFramework: ess\nComponent: pmi"},
      {"ucx-threads", "[n1:7] pml_ucx.c:9 UCP worker does not support MPI_THREAD_MULTIPLE"},
      {"pmix-datastore", "[n1:7] PMIX ERROR: NO-PERMISSIONS in file dstore_base.c at line 9"},
      {"ucx-unreachable", "[1.5] [n1:7:0] select.c:9 UCX  ERROR no active messages transport to n2: self/memory"},
      {"slurm-refused", "sbatch: error: Batch job submission failed: Invalid partition name specified"},
      {"time-limit", "slurmstepd: error: *** JOB 1 ON n1 CANCELLED AT 2026-01-02T03:04:05 DUE TO TIME LIMIT ***"},
      {"application-error", "Traceback (most recent call last):\n  File \"a.py\", line 1\nKeyError: 'mesh'"},
      {"out-of-memory", "RuntimeError: CUDA out of memory. Tried to allocate 2.00 GiB"},
      {"header-missing", "a.c:1:10: fatal error: numa.h: No such file or directory\nmake: *** [a.o] Error 1"},
      {"mpi-header-missing", "a.c:1:10: fatal error: mpi.h: No such file or directory"},
      {"ucx-version", "btl_uct_tl.c:9:5: error: 'UCT_CB_FLAG_SYNC' undeclared"},
      {"link-library-missing", "/usr/bin/ld: cannot find -lz\nmake: *** [all] Error 1"},
      {"mpi-not-linked", "a.c:(.text+0x9): undefined reference to `MPI_Init'"},
      {"cxx-bindings", "a.cc:(.text+0x9): undefined reference to `MPI::Comm::Comm()'"},
      {"compiler-broken", "configure: error: C compiler cannot create executables"},
      {"configure-missing-library", "configure: error: UCX support requested but not found.  Aborting"},
      {"application-error", R"({"out": "Traceback (most recent call last):\nKeyError: \"mesh\"\n"})"},
      {"application-abort", R"(MPI\_ABORT was invoked on rank 0 in communicator MPI\_COMM\_WORLD)"},
      {"application-error", "FATAL from PE 3: the grid has no ocean"},
      {"application-error", "ERROR on proc 2: Too few atoms (src/pair.cpp:9)"},
      {"module-not-loaded", "Lmod has detected the following error: no such module\nsh: mpirun: not found"},
      {"container-failed", "FATAL: container creation failed: no such mount"},
      {"library-clash", "OMP: Error #15: Initializing libomp.so, but found another"},
      {"batch-refused", "qsub: Unknown queue"},
      {"gpu-choice", "RuntimeError: CUDA error: invalid device ordinal"},
      {"shared-memory-full", "n1:7:8 [0] shm.cc:9 NCCL WARN Error: failed to extend /dev/shm/nccl-a to 9 bytes"},
      {"cuda-ipc", "ipc.c:9 UCX Fatal: failed to open ipc mem handle"},
      {"file-locks", "OSError: unable to lock file, errno = 11"},
      {"package-without-mpi", "ValueError: h5py was built without MPI support"},
      {"tmpdir", "[n1:7] ORTE_ERROR_LOG: Bad parameter in file pmix_server.c at line 9"},
      {"message-truncated", "*** An error occurred in MPI_Allgather\n*** MPI_ERR_IN_STATUS: error code in status"},
      {"mpi-name-undeclared", "a.c:3:1: error: unknown type name 'MPI_Session'"},
      {"fortran-unavailable", "configure: WARNING: Could not determine size of LOGICAL"},
      {"configure-missing-library", "CMake Error at a.cmake:9 (message):\n  Could NOT find HDF5 (missing: HDF5_DIR)"},
      {"compiler-broken", "gcc: error trying to exec 'cc1plus': execvp: No such file or directory"},
      {"patch-failed", "1 out of 2 hunks FAILED"},
      {"shared-memory-file", "sys.c:9 UCX  ERROR shmget(size=9) for a failed: Operation not permitted"},
      {"system-limit", "  opal_progress_thread_start failed\n  --> Returned value -1 instead of OPAL_SUCCESS"},
      {"invalid-buffer", " 1 /x/libopen-pal.so.40(opal_convertor_pack+0x1) [0x7f01]\n"
                         " 2 /x/libmpi.so.40(PMPI_Send+0x1) [0x7f02]\n[n1:7] Signal: Segmentation fault (11)"},
      {"crash-in-open-mpi",
       "==7==ERROR: AddressSanitizer: FPE on unknown address\n#0 0x55aa0001 in split src/ompi/io/a.c:9"},
      {"crash-in-open-mpi", "Signal: Segmentation fault (11)\n[ 0] 0x8001 <opal_free+0x1> at /x/libopen-pal.so.40"},
      {"crash-in-library", "3 /x/libucp.so.0(ucp_ep_create+0x1) [0x7f01]\n[n1:7] Signal: Aborted (6)"},
      {"crash-in-open-mpi", "#0 0x00007f01 in raise ()\n#1 0x00007f02 in abort ()\n#2 0x00007f03 in opal_progress ()"},
      {"invalid-buffer", "#0 0x00007f01 in __memcpy_avx () from /lib/libc.so.6\n#1 0x00007f02 in mca_btl_sm_sendi ()"},
      {"application-crash", "[ 0] /lib/libpthread.so.0(+0x1)[0x7f01]\n[ 1] ./solver(relax+0x1)[0x4001]"},
      {"stack-shown", "signal (15): Terminated\nMPI_Barrier at /x/libmpi.so (unknown line)\nEnd of error message"},
      {"internal-assertion", "Assertion failed: (n > 0), function opal_list_pop, file list.h, line 9."},
      {"crash-in-open-mpi", "*** Error in `orted': free(): invalid pointer: 0x01 ***"},
      {"shared-memory-full", "[n1:7:0:7] Caught signal 7 (Bus error: nonexistent physical address)"},
      {"gpu-buffer", "Caught signal 11 (Segmentation fault: invalid permissions at address 0x7f0011220000)"},
      {"application-error", "node3: ValueError: the mesh is empty"},
      {"application-error", "Unhandled exception of type 'std::range_error' with message 'no cell'"},
      {"application-error", "Error in read.table(f) :\n  no lines available in input"},
      {"application-error", "the mesh is empty\nSTOP 2"},
      {"application-error",
       "On entry to DGETRF parameter number 4 had an illegal value\nexiting improperly. There are three reasons"},
      {"too-few-ranks", "RuntimeError: this solver needs at least 2 ranks"},
      {"nested-mpirun", "mpirun does not support recursive calls"},
      {"spawn-failed", "ompi_dpm_dyn_init() failed\n--> Returned \"Unreachable\" (-12) instead of \"Success\" (0)"},
      {"spawn-failed", "comm.Spawn(\"worker\")\nmpi4py.MPI.Exception: MPI_ERR_INTERN: internal error"},
      {"tcp-interface", "[n2:7] [[1,0],1] tcp_peer_send_blocking: send() to socket 7 failed: Broken pipe (32)"},
      {"output-closed", "mpirun: SIGPIPE detected on fd 1 - aborting"},
      {"peer-died", "[n1:7] *** An error occurred in PMIx Event Notification"},
      {"binding-failed", "hwloc_set_cpubind returned \"Error\" for bitmap \"3\""},
      {"mixed-installs", "orted: Symbol `orte_plm' has different size in shared object"},
      {"tcp-interface", "[btl_tcp_endpoint.c:9:f] bind on local address (10.0.0.1:0) failed: Invalid argument"},
      {"single-copy-failed", "[n1:7] Wrote -1, expected 4096, errno = 22"},
      {"mixed-installs", "[n1:7] mca_btl_tcp_proc: unknown af_family received: 9"},
      {"pml-mismatch", "[n1:7] pml_ucx.c:9 Error: Failed to receive UCX worker address: Not found (-13)"},
      {"invalid-rank", "[n1:7] ompi_comm_peer_lookup: invalid peer index (4)"},
      {"invalid-buffer", "Pointer 0x30 size 8 is outside [0x10,0x20] for"},
      {"shared-file-pointer", "[n1:7] No shared file pointer component found for this file."},
      {"psm-failed", "[n1:7] PSM2 EP connect error (Endpoint could not be reached):"},
      {"shmem-usage", "[n1][[1,1],0][shmem_put.c:9:f] Target PE #4 is not in valid range"},
      {"symmetric-heap", "[n1:7] Error base/memheap_base_alloc.c:9 - f() Failed to register segment"},
      {"java-bindings", "Exception in thread \"main\" java.lang.NoClassDefFoundError: mpi/MPIException"},
      {"library-not-found", "dlopen(libmpi.dylib, 2): image not found"},
      {"invalid-buffer", "cma_ep.c:9 process_vm_writev(pid=7) returned -1: Bad address"},
      {"tcp-interface", "sock.c:9 UCX ERROR connect(fd=7, dest_addr=192.168.122.1:4000) failed: Connection refused"},
      {"ucx-gpu", "gdr_copy_md.c:9 UCX ERROR gdr_map failed"},
      {"memlock", "n1.7map_hfi_mem: mmap of rcvegr (0x1) size 9 failed: Resource temporarily unavailable"},
      {"nccl-network", "n1:7:8 [0] socket.cc:9 NCCL WARN Net : Connection closed by remote peer n2"},
      {"cuda-context", "CUDA error: invalid device context"},
      {"one-sided-failed", "*** An error occurred in MPI_Win_flush\n*** MPI_ERR_OTHER: known error not in list"},
      {"invalid-topology", "comm.Create_cart([2, 2])\nmpi4py.MPI.Exception: MPI_ERR_ARG: invalid argument"},
      {"unknown-failure", "setup: you do not have write access to /opt"},
      {"configure-usage", "configure: WARNING: Found configure shell variable clash!"},
      {"mixed-installs", "ld.lld: error: /x/libmpi_mpifh.so: undefined reference to opal_output"},
      {"library-version", "/x/libopen-pal.so: undefined reference to `hwloc_topology_dup'"},
      {"mpi-name-undeclared", "a.c:3:1: error: implicit declaration of function 'MPI_Isendrecv'"},
      {"self-test-failed", "SUPPORT: OMPI Test failed: opal_fifo_t (1 of 8 failed)"},
      {"executable-not-found", "make[1]: ./gen.sh: Permission denied\nmake[1]: *** [a.h] Error 127"},
  }));
  CAPTURE(log);
  CHECK(first_id(log) == id);
}

TEST_CASE("a crash is blamed on the first frame that is no bystander", "[explain]") {
  const std::string segv = "Segmentation fault (11)";
  const auto own = explained(crash_with(segv, {"./solver(relax+0x1)", "./solver(main+0x2)"}));
  REQUIRE(own.size() == 1);
  CHECK(own[0].id == "application-crash");
  CHECK(own[0].fault == Fault::program);
  CHECK_THAT(own[0].cause, Contains("relax"));

  const std::string send = "/x/libmpi.so.40(PMPI_Send+0x1)";
  CHECK(first_id(crash_with(segv, {"/x/mca_pml_ob1.so(+0x1)", send})) == "crash-in-open-mpi");
  CHECK(first_id(crash_with(segv, {"/x/libopen-pal.so.40(opal_convertor_pack+0x1)", send})) == "invalid-buffer");
  CHECK(first_id(crash_with(segv, {"/x/libucp.so.0(ucp_worker_progress+0x1)", send})) == "crash-in-library");
  CHECK(first_id(crash_with(segv, {"/x/libvendor.so(poll_queue+0x1)", send})) == "crash-in-library");
  CHECK(first_id(crash_with(segv, {"/lib/libc.so.6(malloc+0x1)", send})) == "memory-corruption");

  const auto gap = explained("[n1:7] Signal: " + segv + "\n[n1:7] [ 3] ./solver(main+0x2)[0x7f02]\n");
  CHECK(gap.at(0).confidence == Confidence::unknown);
  Strings deep(40, "/lib/libc.so.6(__vfprintf_internal_buffer+0x1)");
  deep.emplace_back("./solver(main+0x2)");
  CHECK(first_id(crash_with(segv, deep)) == "application-crash");
}

TEST_CASE("the root comes first, and what only follows from it is left out", "[explain]") {
  const std::string lost = "ORTE has lost communication with a remote daemon.\n";
  const std::string refused = "[n1][[1,1],0][btl_tcp_endpoint.c:9:f] connect() to 10.0.0.2 failed: No route\n";
  CHECK(first_id(lost) == "daemon-lost");
  const auto findings = explained(refused + lost + "slurmstepd: error: Detected 1 oom-kill event(s)\n");
  REQUIRE(findings.size() == 2);
  CHECK(findings[0].id == "out-of-memory");
  CHECK(findings[1].id == "tcp-interface");

  // A warning counts as the cause only of a failure that it can bring.
  const std::string plugin = "unable to open mca_btl_x: /x/mca_btl_x.so: undefined symbol: opal_y (ignored)\n";
  CHECK_FALSE(has_error(explained(plugin)));
  const auto promoted = explained(plugin + "*** An error occurred in MPI_Init\n");
  CHECK(promoted.at(0).id == "stale-component");
  CHECK(promoted.at(0).severity == Severity::error);
  CHECK(first_id(plugin + "MPI_ABORT was invoked on rank 0\n") == "application-abort");
}

TEST_CASE("a report that thousands of ranks write at once is one finding", "[explain]") {
  std::string log;
  for (const char* line : {"*** An error occurred in MPI_Win_create", "working", "*** MPI_ERR_WIN: invalid window"}) {
    for (int rank = 0; rank < 2000; ++rank) {
      log += fmt::format("{:4}: {}\n", rank, line);
    }
  }
  const auto findings = explained(log);
  REQUIRE(findings.size() == 1);
  CHECK(findings[0].id == "one-sided-window");
  CHECK(findings[0].evidence.back() == "(and 1999 more like it)");
}

TEST_CASE("a banner that was cut off counts once, however many of its words are known", "[explain]") {
  const std::string banner = "MPI_ABORT was invoked on rank 0\ninvoking MPI_ABORT causes Open MPI to kill all\n";
  const auto evidence = [](const std::string& log) { return join(explained(log).at(0).evidence, "\n"); };
  CHECK_THAT(evidence(banner), !Contains("more like it"));
  CHECK_THAT(evidence(banner + banner), Contains("(and 1 more like it)"));
}

TEST_CASE("an event is counted once wherever a long log is cut into passages", "[explain]") {
  std::string log;
  for (int i = 0; i < 3000; ++i) {
    log += "*** An error occurred in MPI_Win_create\nsome words between\n*** MPI_ERR_WIN: invalid window\n";
  }
  const auto findings = explained(log);
  REQUIRE(findings.size() == 1);
  CHECK(findings[0].evidence.back() == "(and 2999 more like it)");
}

TEST_CASE("a failure with no known cause shows its first failing lines", "[explain]") {
  const auto findings = explained("step 1\nERROR: node 4 is odd\nERROR: node 5 is odd\nFATAL: giving up\n");
  REQUIRE(findings.size() == 1);
  CHECK(findings[0].confidence == Confidence::unknown);
  CHECK(findings[0].evidence == Strings{"ERROR: node 4 is odd", "FATAL: giving up"});
  CHECK_THAT(findings[0].fix, Contains("ompiup doctor"));
}

TEST_CASE("healthy output raises no error", "[explain]") {
  const std::string log = GENERATE(
      "checking for a.h... no\nconfigure: error: no a.h found\nchecking for b.h... yes\n",
      "./configure: line 9: tput: command not found\nchecking for gcc... gcc\n",
      "a.c:1:2: warning: unused variable 'error' [-Wunused-variable]\n  CC error.lo\nmake[1]: [x] Error 1 (ignored)\n",
      "# TOTAL: 9\n# FAIL:  0\n# ERROR: 0\n100% tests passed, 0 tests failed out of 9\n",
      "[n1:7] select: init of component tcp returned failure\n[n1:7] mca: base: close: component tcp closed\n",
      "a.c:9:1: warning: unused result\n    9 |   puts(\"FATAL: no mesh\");\n", "PASSED: 9\nFAILED: 0\n",
      "[1.5] [n1:7:0] ib_md.c:9 UCX  DEBUG ibv_fork_init() failed\n",
      "W dso_loader.cc:9] dlerror: libcudart.so.11: cannot open shared object file: No such file or directory\n",
      "ERROR: ld.so: object 'liba.so' from LD_PRELOAD cannot be preloaded: ignored.\n",
      "n1:7:8 [0] ib.cc:9 NCCL WARN Failed to open libibverbs.so\n", "iteration 9: error = 1e-9\nL2 error: 0.001\n",
      "WARNING: There was an error initializing an OpenFabrics device.\nHello from rank 1 of 2\n",
      "[n1:7] btl: tcp: Match incoming connection from [[1,1],1] 10.0.0.2 with 10.1.0.2 failed\n",
      "n1.7PSM2 no hfi units are active (err=23)\nHello from rank 1 of 2\n",
      "srun: error: spank: a.so: Plugin file not found\n",
      "[n1:7] ORTE_ERROR_LOG: Out of resource in file util/show_help.c at line 9\n",
      "Warning: Permanently added 'n2' (ED25519) to the list of known hosts.\n");
  CAPTURE(log);
  CHECK_FALSE(has_error(explained(log)));
}

} // namespace
} // namespace ompiup::test
