# Faults that can give wrong results, although the build passes its checks. docs/recipes.md explains the keys.
# They are from Open MPI's history and NEWS. A range with no lower bound means that the first bad release was not traced.

- id: unsigned-long-ops
  when: {release: "4.0.7 || >=4.1.2 <=4.1.4"}
  what: MPI_MIN and MPI_MAX treat MPI_UNSIGNED_LONG as signed
  fixed_in: [4.1.5]
