# InfiniBand with MOFED or DOCA, under Slurm. It also serves on a login node that has no adapter.
format: 1
fabric: infiniband
features:
  ucx: yes      # stop rather than fall back to verbs or TCP
  verbs: no     # its transport only warns beside UCX
  slurm: yes
