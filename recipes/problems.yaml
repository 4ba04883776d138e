# Faults that can give wrong results, although the build passes its checks. docs/recipes.md explains the keys.
# They are from Open MPI's history and NEWS. Where the first bad release was not traced, a range starts with the feature.

- id: unsigned-long-ops
  when: {release: "4.0.7 || >=4.1.2 <=4.1.4"}
  what: MPI_MIN and MPI_MAX treat MPI_UNSIGNED_LONG as signed
  fixed_in: [4.1.5]
  check: reductions

- id: han-scatter
  when: {release: ">=5.0.0 <=5.0.2"}
  what: MPI_Scatter can deliver wrong data across nodes
  fixed_in: [5.0.3]

- id: io-gaps
  when: {release: ">=4.1.0 <=4.1.6 || >=5.0.0 <=5.0.5"}
  what: MPI-IO writes with gaps can undo other ranks' data
  fixed_in: [4.1.7, 5.0.6]

- id: io-two-phase
  when: {release: ">=2 <=2.1.2 || 3.0.0"}
  what: collective MPI-IO writes zeros into the gaps of a view
  fixed_in: [2.1.3, 3.0.1]

- id: io-seek-end
  when: {release: ">=2 <=4.1.7 || >=5.0.0 <=5.0.6"}
  what: MPI_File_seek from the end can go to the wrong offset
  fixed_in: [4.1.8, 5.0.7]

- id: vader-race
  when: {release: ">=2.1.3 <=2.1.5 || >=3.0.1 <=3.0.2 || >=3.1.0 <=3.1.2"}
  what: a message within a node can be read before it is whole
  fixed_in: [2.1.6, 3.0.3, 3.1.3]

- id: smcuda-barrier
  when: {release: ">=1.7 <=4.1.6 || >=5.0.0 <=5.0.2", with: [cuda], site: [arm]}
  what: on Arm, a message within a node can be read before it is whole
  fixed_in: [4.1.7, 5.0.3]

- id: derived-datatypes
  when: {release: "4.1.0"}
  what: derived datatypes go wrong in packing, MPI_Scatter and MPI_Accumulate
  fixed_in: [4.1.1]
  check: datatypes

- id: alltoallw-in-place
  when: {release: ">=1.7.3 <=4.1.1"}
  what: in-place MPI_Alltoallw mishandles datatypes with gaps
  fixed_in: [4.1.2]

- id: sendrecv-replace
  when: {release: "<=4.1.1"}
  what: MPI_Sendrecv_replace mishandles large data
  fixed_in: [4.1.2]

- id: split-type-order
  when: {release: ">=1.7 <=4.1.1"}
  what: MPI_Comm_split_type can order ranks wrongly
  fixed_in: [4.1.2]

- id: ofi-ssend
  when: {release: ">=4.0.0 <=4.0.5 || >=4.1.0 <=4.1.1", with: [ofi]}
  what: over libfabric, a receive can swallow the acknowledgement of an MPI_Ssend
  fixed_in: [4.0.6, 4.1.2]

- id: alltoallv-in-place
  when: {release: ">=1.7.3 <=4.1.2"}
  what: in-place MPI_Alltoallv can deliver wrong data
  fixed_in: [4.1.3]
  check: collectives/in-place MPI_Alltoallv

- id: nonblocking-collectives
  when: {release: ">=1.7 <=4.1.2"}
  what: non-blocking collectives mishandle MPI_BOTTOM and large counts
  fixed_in: [4.1.3]

- id: large-collectives
  when: {release: "<=4.1.4"}
  what: some collectives overflow on more than 2 GB
  fixed_in: [4.1.5]

- id: cuda-reduce
  when: {release: ">=1.8.5 <=4.1.3", with: [cuda]}
  what: MPI_Reduce mishandles a receive buffer on a GPU
  fixed_in: [4.1.4]

- id: attribute-aliasing
  when: {release: "<=4.1.3", compiler: {gcc: ">=11"}}
  what: with this GCC, attribute values can be read wrongly
  fixed_in: [4.1.4]

- id: get-accumulate
  when: {release: ">=4.1.1 <=4.1.4"}
  what: MPI_Get_accumulate can corrupt its result
  fixed_in: [4.1.5]

- id: buffered-send-offset
  when: {release: ">=1.10 <=4.1.5", any: [{with: [ofi]}, {with: [psm]}, {with: [psm2]}]}
  what: buffered sends over libfabric or PSM apply a datatype's offset wrongly
  fixed_in: [4.1.6]

- id: fortran-array-size
  when: {release: "<=4.1.6", with: [fortran]}
  what: arrays overflow where Fortran's integer or logical is not the size of C's int
  fixed_in: [4.1.7]

- id: ucc-in-place
  when: {release: ">=4.1.4 <=4.1.8 || >=5.0.0 <=5.0.7", with: [ucc]}
  what: UCC's collectives mishandle MPI_IN_PLACE
  fixed_in: [5.0.8]

- id: ucc-large-counts
  when: {release: ">=4.1.4 <=4.1.6 || >=5.0.0 <=5.0.5", with: [ucc]}
  what: UCC's collectives overflow on large counts
  fixed_in: [4.1.7, 5.0.6]

- id: queued-ack
  when: {release: ">=5.0.0 <=5.0.8"}
  what: under load, a queued acknowledgement can corrupt memory
  fixed_in: [5.0.9]

- id: fortran-long-string
  when: {release: ">=5.0.0 <=5.0.8", with: [fortran]}
  what: a string that fills its Fortran buffer loses its last character
  fixed_in: [5.0.9]

- id: fortran-get-status
  when: {release: "<=4.1.8 || >=5.0.0 <=5.0.9", with: [fortran]}
  what: Fortran's MPI_Request_get_status never reports completion with MPI_STATUS_IGNORE
  fixed_in: [5.0.10]

- id: ucx-matched-receive
  when: {release: ">=4.0.1 <=5.0.9", with: [ucx]}
  what: over UCX, MPI_Mrecv and MPI_Imrecv lose track of their communicator
  fixed_in: [5.0.10]
