# A debug build for a CI job: one host, few cores, often a container.
format: 1
debug: true
fabric: tcp
keep: 0
features: {cuda: no, rocm: no}
modules:
  format: none
  env: {OMPI_ALLOW_RUN_AS_ROOT: 1, OMPI_ALLOW_RUN_AS_ROOT_CONFIRM: 1}  # a container's user is mostly root
mca:
  rmaps_base_oversubscribe: 1     # more ranks than cores
  mpi_yield_when_idle: 1          # so that they take turns
overrides:
  # Containers often forbid one process to read another's memory. From 4.0, windows with threads need a stand-in for it.
  - {when: ">=1.8.4 <4", mca: {btl_vader_single_copy_mechanism: none}}
  - {when: ">=4", mca: {btl_vader_single_copy_mechanism: emulated}}
