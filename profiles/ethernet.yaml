# TCP between nodes, whatever adapters or fabric libraries this host has.
format: 1
fabric: tcp
# To hold MPI to one network:
# mca: {btl_tcp_if_include: 10.1.0.0/16}
