# Fabrics. `via` lists the features that can drive each, best first.
# A port belongs to the fabric that lists its driver. Any other driver's port is judged by its link layer and by the
# device's node type: CA for InfiniBand and RoCE, RNIC for iWARP. The device's name never counts.

- name: infiniband
  title: InfiniBand
  link_layer: InfiniBand
  node_type: CA
  via: [ucx, verbs, ofi]
  # Nobody installs MOFED without the hardware, and UCX steps aside on a node that has none.
  presumed_by: [mofed]
  presumed_when_down: true

- name: omnipath
  title: Omni-Path
  drivers: [hfi1]
  via: [psm2, ofi]

- name: truescale
  title: TrueScale
  drivers: [ib_qib, ib_ipath]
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
  link_layer: Ethernet
  node_type: CA
  via: [ucx, verbs, ofi]
  ethernet: true
  # A driver here is that of the card, which for these is not the kernel's RDMA module.
  limits:
    - drivers: [qede, erdma]
      not_via: [ucx]
      why: it offers programs no datagram queues, over which UCX connects
    - drivers: [mana]
      not_via: [ucx, verbs, ofi]
      why: most of Azure's machines have it, and there it serves raw Ethernet and not RoCE

# UCX refuses every iWARP device.
- name: iwarp
  title: iWARP
  drivers: [cxgb3, cxgb4]
  link_layer: Ethernet
  node_type: RNIC
  via: [verbs, ofi]
  ethernet: true

- name: tcp
  title: TCP
