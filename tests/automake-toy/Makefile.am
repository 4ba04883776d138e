SUBDIRS = opal/util ompi ompi/mca/btl/self ompi/tools/ompi_info
include_HEADERS = include/mpi.h
