lib_LTLIBRARIES = libmpi.la
libmpi_la_SOURCES = build_words.c version.c
libmpi_la_CPPFLAGS = $(AM_CPPFLAGS) -DTOY_MAKEFILE_WORD='"old-makefile"'
libmpi_la_LIBADD = $(top_builddir)/opal/util/libopalutil.la
libmpi_la_LDFLAGS = -version-info 40:0:0
