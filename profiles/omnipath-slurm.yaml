# Omni-Path under Slurm.
format: 1
fabric: omnipath
features:
  psm2: yes
  ucx: no       # UCX on any Mellanox Ethernet port would outrank PSM2
  slurm: yes
