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
