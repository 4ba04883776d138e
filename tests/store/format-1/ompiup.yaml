format: 1
root: root
fabric: tcp
sources: {upstream: false}
checks: {skip: all}
compiler: {fc: none}
features: {pmix: internal, slurm: no, cuda: no}
mca: {mpi_yield_when_idle: 1}
installs: ["nightly:v5.0.x"]
