# A stand-in for Open MPI's build system, with real Automake and libtool but nothing of MPI.
# Each kind of input gives one word to what ompi_info prints, so that a test can see whether a change arrived.
AC_INIT([toy], [1])
AC_DISABLE_OPTION_CHECKING
AC_CONFIG_AUX_DIR([config])
AC_CONFIG_MACRO_DIRS([config])
AM_INIT_AUTOMAKE([foreign])
AC_PROG_CC
LT_INIT([disable-static])
AC_SEARCH_LIBS([dlopen], [dl])
TOY_CHECK_WORD

. "$srcdir/VERSION"
AC_DEFINE_UNQUOTED([OMPI_VERSION], ["$major.$minor.$release$greek"], [The release.])
AC_DEFINE_UNQUOTED([OMPI_REPO_REV], ["$repo_rev"], [The revision.])
AC_DEFINE_UNQUOTED([OMPI_CONFIGURE_PREFIX], ["$prefix"], [Where it is installed.])

AC_SUBST([AM_CPPFLAGS], ['-I$(top_srcdir)/include'])
AC_CONFIG_HEADERS([include/toy_config.h])
AC_CONFIG_FILES([Makefile opal/util/Makefile ompi/Makefile ompi/mca/btl/self/Makefile ompi/tools/ompi_info/Makefile])
AC_OUTPUT
