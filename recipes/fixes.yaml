# Small corrections of upstream's source. docs/recipes.md explains the keys.

- id: unsigned-long-ops
  revision: 2
  when: {release: "4.0.7 || >=4.1.2 <=4.1.4"}
  why: MPI_MIN and MPI_MAX on MPI_UNSIGNED_LONG
  part: ompi/mca/op
  # The reductions for this type are generated with a signed C type.
  edits:
    - {file: ompi/mca/op/base/op_base_functions.c, from: "(max,  unsigned_long,  long)", to: "(max,  unsigned_long, unsigned long)"}
    - {file: ompi/mca/op/base/op_base_functions.c, from: "(min,  unsigned_long,  long)", to: "(min,  unsigned_long, unsigned long)"}

- id: pmix-spawn
  revision: 2
  when: {release: ">=3.1.5 <=3.1.6"}
  why: MPI_Comm_spawn with the bundled PMIx
  part: opal/mca/pmix/pmix2x/pmix
  # Asked about a rank of another job, the server answers with that job's data alone. The code that follows adds the rank's.
  edits:
    - file: opal/mca/pmix/pmix2x/pmix/src/server/pmix_server_get.c
      from: "provide it */\n    if (PMIX_RANK_WILDCARD == rank || diffnspace) {"
      to: "provide it */\n    if (PMIX_RANK_WILDCARD == rank) {"

- id: osc-rdma-peers
  revision: 2
  when: {release: "4.0.5 || 4.1.0"}
  why: one-sided windows over shared memory, which threads need
  part: ompi/mca/osc/rdma
  # It demands a transport to the rank itself, which needs none, instead of to each of the others.
  edits:
    - {file: ompi/mca/osc/rdma/osc_rdma_component.c, from: "!found_btl && comm_rank == rank", to: "!found_btl && comm_rank != rank"}

- id: smcuda-barrier
  revision: 2
  when: {release: ">=2 <=4.1.6", with: [cuda], site: [arm]}
  why: a missing write barrier in shared memory, on Arm
  part: opal/mca/btl/smcuda
  # Excluding the component would leave GPU buffers to a transport that cannot move them.
  edits:
    - file: opal/mca/btl/smcuda/btl_smcuda_fifo.h
      from: "sm_fifo_t* fifo = &("
      to: "opal_atomic_wmb(); sm_fifo_t* fifo = &("
      done: "opal_atomic_wmb();"

- id: smcuda-barrier
  revision: 2
  when: {release: ">=5.0.0 <=5.0.2", with: [cuda], site: [arm]}
  why: a missing write barrier in shared memory, on Arm
  part: opal/mca/btl/smcuda
  edits:
    - file: opal/mca/btl/smcuda/btl_smcuda_fifo.h
      from: "sm_fifo_t *fifo = &("
      to: "opal_atomic_wmb(); sm_fifo_t *fifo = &("
      done: "opal_atomic_wmb();"

- id: ofi-ssend
  revision: 2
  when: {release: ">=4.0.0 <=4.0.5 || >=4.1.0 <=4.1.1", with: [ofi]}
  why: the acknowledgement of MPI_Ssend over libfabric
  part: ompi/mca/mtl/ofi
  # A receive may ignore the bit that marks a synchronous send, but not the one that marks its acknowledgement.
  edits:
    - file: ompi/mca/mtl/ofi/mtl_ofi_types.h
      from: "*mask_bits  = ompi_mtl_ofi.sync_proto_mask;"
      to: "*mask_bits  = ompi_mtl_ofi.sync_send;"

- id: queued-ack
  revision: 2
  when: {release: ">=5.0.0 <=5.0.8"}
  why: the size of a queued acknowledgement
  part: ompi/mca/pml/ob1
  # The packet comes from a free list, with whatever its last use left in it.
  edits:
    - file: ompi/mca/pml/ob1/pml_ob1_recvreq.h
      from: "_pckt->proc = (P);"
      to: "_pckt->proc = (P); _pckt->hdr_size = sizeof(_pckt->hdr.hdr_ack); _pckt->order = 0; _pckt->hdr.hdr_common.hdr_flags = 0;"
      done: mca_pml_ob1_add_ack_to_pending

- id: fortran-array-size
  revision: 2
  when: {release: ">=2 <=4.1.6", with: [fortran]}
  why: the size of arrays that are converted for Fortran
  part: ompi/mpi/fortran/base
  # The macro's argument may be a sum.
  edits:
    - {file: ompi/mpi/fortran/base/fint_2_int.h, from: "malloc(n * sizeof(int))", to: "malloc((n) * sizeof(int))"}

- id: fortran-long-string
  revision: 2
  when: {release: ">=5.0.0 <=5.0.8", with: [fortran]}
  why: strings that fill their Fortran buffer
  part: ompi/mpi/fortran/base
  # A Fortran string has no terminator.
  edits:
    - file: ompi/mpi/fortran/base/strings.c
      from: "opal_string_copy(fstr, cstr, len);"
      to: "strncpy(fstr, cstr, len);"
      done: "fstr[len - 1] ="

- id: fortran-get-status
  revision: 2
  when: {release: ">=2 <=4.1.8 || >=5.0.0 <=5.0.9", with: [fortran]}
  why: Fortran's MPI_Request_get_status with MPI_STATUS_IGNORE
  part: ompi/mpi/fortran/mpif-h
  # The branch for an ignored status must look at the request too.
  edits:
    - file: ompi/mpi/fortran/mpif-h/request_get_status_f.c
      from: "c_ierr = MPI_SUCCESS;"
      to: "c_ierr = PMPI_Request_get_status(c_req, OMPI_LOGICAL_SINGLE_NAME_CONVERT(flag), &c_status); OMPI_SINGLE_INT_2_LOGICAL(flag);"
      done: "!OMPI_IS_FORTRAN_STATUS_IGNORE(status)"

- id: forced-inline
  revision: 2
  when: {release: ">=5.0.0 <=5.0.10", compiler: {gcc: ">=16"}}
  why: a function that GCC 16 cannot inline as it is told to
  part: ompi/mca/part/persist
  edits:
    - file: ompi/mca/part/persist/part_persist.h
      from: "__opal_attribute_always_inline__ static inline int\nmca_part_persist_start"
      to: "static inline int\nmca_part_persist_start"

- id: oshmem-braces
  revision: 2
  when: {release: ">=3 <=4.1.8 || >=5.0.0 <=5.0.10", with: [oshmem], compiler: {gcc: ">=16"}}
  why: an initializer in OpenSHMEM with more braces than GCC 16 accepts
  part: oshmem/mca/memheap
  edits:
    - file: oshmem/mca/memheap/base/memheap_base_frame.c
      from: "mca_memheap_base_map = {{{{0}}}};"
      to: "mca_memheap_base_map = {0};"
      done: "mca_memheap_base_map = {};"

- id: rocm-header
  revision: 2
  when: {release: ">=5.0.1 <=5.0.8", with: [rocm]}
  why: a header that the ROCm code misses
  part: opal/mca/accelerator/rocm
  edits:
    - file: opal/mca/accelerator/rocm/accelerator_rocm_module.c
      from: '#include "opal_config.h"'
      to: "#include \"opal_config.h\"\n#include <string.h>"
      done: "<string.h>"

- id: gpfs-reserved-field
  revision: 2
  when: {release: "4.1 || >=5.0.0 <=5.0.8", with: [gpfs]}
  why: a field that GPFS 5.2.3 renamed
  part: ompi/mca/fs/gpfs
  # Zeroing the whole structure needs neither name.
  edits:
    - file: ompi/mca/fs/gpfs/fs_gpfs_file_set_info.c
      from: "} gpfs_hint_SetReplication;"
      to: "} gpfs_hint_SetReplication = {0};"
      done: perfReplicas
    - file: ompi/mca/fs/gpfs/fs_gpfs_file_set_info.c
      from: "gpfs_hint_SetReplication.gpfsSetReplication.reserved = 0;"
      to: "/* The last field is zero already. */"
      done: perfReplicas

- id: lustre-mount-header
  revision: 2
  when: {release: ">=2 <=4.0.5 || 4.1.0", with: [lustre]}
  why: an unused header that clashes with those of Lustre 2.14
  part: ompi/mca/fs/lustre
  edits:
    - {file: ompi/mca/fs/lustre/fs_lustre.c, from: "#include <sys/mount.h>", to: "/* Nothing here mounts. */"}

- id: ofi-short-array
  revision: 2
  when: {release: ">=4.1.0 <=4.1.1", with: [ofi]}
  why: an array that is one short, in the choice of network card
  part: opal/mca/common/ofi
  # The count leaves out the rank itself.
  edits:
    - file: opal/mca/common/ofi/common_ofi.c
      from: "package_ranks[num_local_peers];"
      to: "package_ranks[num_local_peers + 1];"
      # The first candidates for 4.1.0 have no such array.
      done: "int local_index)"

- id: movable-prterun
  revision: 2
  when: {release: ">=5", built: [prrte]}
  why: the path of prterun, held by a pointer so that an export can move it
  part: ompi/tools/mpirun
  edits:
    - file: ompi/tools/mpirun/main.c
      from: "return strdup(OMPI_PRTERUN_PATH);"
      to: "static const char *volatile configured = OMPI_PRTERUN_PATH; return strdup(configured);"
