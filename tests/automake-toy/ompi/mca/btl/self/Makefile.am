componentdir = $(libdir)/openmpi
component_LTLIBRARIES = mca_btl_self.la
mca_btl_self_la_SOURCES = btl_self.c
mca_btl_self_la_LIBADD = $(top_builddir)/ompi/libmpi.la
mca_btl_self_la_LDFLAGS = -module -avoid-version
