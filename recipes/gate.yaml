# The checks that run jobs on this host: when a part of one is left out, and which settings can break it.
# docs/recipes.md explains the keys. `output` and `unless` are patterns in what `ompi_info --all --parsable` prints.

# A tree whose mpi.h lacks this name is older than MPI-3, and gets only the basic job.
needs: MPI_Iallreduce

variables:
  # The ranks may share one core, whatever Open MPI believes.
  - {set: {OMPI_MCA_mpi_yield_when_idle: "1"}}

# Any job can fail by these.
settings: [coll, pml, mtl, btl, smsc, btl_vader_single_copy_mechanism, btl_tcp_if_include]

checks:
  - {name: world-size}
  - {name: ring}
  - {name: reduce-scatter, settings: ["coll_*"]}
  - {name: reductions, settings: [op, "op_*", "coll_*"]}
  - {name: collectives, settings: ["coll_*"]}
  - {name: datatypes, settings: ["mpi_ddt_*"]}
  - {name: one-sided, settings: [osc, "osc_*"]}

  - name: mpi-io
    settings: [io, fs, fbtl, fcoll, sharedfp, "io_*", "fs_*", "fbtl_*", "fcoll_*"]
    left_out:
      - output: '^config:cli:.*(?:--disable-mpi-io|--disable-io-|--enable-mca-no-build=\S*\bio\b)'
        unless: '^mca:io:\w+:version:'
        why: it was configured without MPI-IO

  - name: threads
    settings: [osc, "osc_*"]
    left_out:
      - {output: 'MPI_THREAD_MULTIPLE: no|^option:threads:.*mpi: no', why: it was configured without MPI_THREAD_MULTIPLE}
      - {case: a window, releases: "<4", why: "with threads this release has windows only on an RDMA device"}
      - case: a window
        releases: "4"
        output: '^mca:btl:base:param:btl:value:(?:[^^\n]|\^.*vader)'
        unless: '^mca:btl:base:param:btl:value:(?:[^^\n].*)?vader'
        why: "the `btl` setting leaves out shared memory, which this release's windows need with threads"

  - name: spawn
    settings: ["dpm*", "pmix*", "oob*", "btl_tcp_*"]
    # A parent and its child talk over TCP, and the host that builds may have no network, or not the site's.
    variables:
      - {output: 'btl_tcp_if_include:source:"?file', set: {OMPI_MCA_btl_tcp_if_include: 127.0.0.1/8}}
      - {unless: 'btl_tcp_if_include:source:"?file', set: {OMPI_MCA_btl_tcp_if_exclude: sppp}}
    left_out:
      - {releases: "2", why: "this release's MPI_Comm_spawn hangs more often than not"}
      - output: '^mca:btl:base:param:btl:value:(?:[^^\n]|\^.*tcp)'
        unless: '^mca:btl:base:param:btl:value:(?:[^^\n].*)?tcp'
        why: "the `btl` setting leaves out TCP, by which a rank reaches those that it spawns"

  - name: mpi-f08
    left_out:
      - {unless: '^bindings:use_mpi_f08:"?yes', why: it has no mpi_f08 module}
