bin_PROGRAMS = ompi_info
ompi_info_LDADD = $(top_builddir)/ompi/libmpi.la
