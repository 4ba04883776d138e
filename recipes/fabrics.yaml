# Fabrics, known by a port's driver and link layer, never by the device's name. `via` lists the features that can
# drive each, best first.

- name: infiniband
  title: InfiniBand
  drivers: [mlx4_core, mlx5_core, ib_mthca]
  link_layer: InfiniBand
  via: [ucx, verbs]
  # Nobody installs MOFED without the hardware, and UCX steps aside on a node that has none.
  presumed_by: [mofed]
  presumed_when_down: true

- name: omnipath
  title: Omni-Path
  drivers: [hfi1]
  via: [psm2, ofi]

- name: truescale
  title: TrueScale
  drivers: [ib_qib]
  via: [psm, verbs]

- name: efa
  title: EFA
  drivers: [efa]
  via: [ofi]
  software: [/opt/amazon/efa]
  presumed_when_down: true

- name: slingshot
  title: Slingshot
  drivers: [cxi]
  via: [ofi]
  software: [/opt/cray/libfabric]

# The rest are Ethernet cards, which may only be carrying TCP. They count where there is no fabric above, because UCX
# on a Mellanox Ethernet port would outrank Omni-Path. Only MOFED or the profile shows that RDMA is meant.

- name: roce
  title: RoCE
  drivers: [mlx4_core, mlx5_core]
  link_layer: Ethernet
  via: [ucx, verbs]
  ethernet: true

- name: iwarp
  title: iWARP
  drivers: [cxgb3, cxgb4]
  via: [verbs]
  ethernet: true

- name: tcp
  title: TCP
