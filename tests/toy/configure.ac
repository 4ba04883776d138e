# A stand-in for Open MPI that builds in a moment. TOY_FAULT, in configure's environment, plants one fault.
AC_INIT([toy], [1])
AC_DISABLE_OPTION_CHECKING
AC_CONFIG_SRCDIR([mpi.c])
AC_ARG_VAR([CC], [C compiler])
AC_ARG_VAR([CXX], [C++ compiler])
AC_ARG_VAR([FC], [Fortran compiler])
AC_ARG_VAR([CFLAGS], [C flags])
AC_ARG_VAR([LDFLAGS], [linker flags])
AC_ARG_VAR([TOY_FAULT], [the fault to plant])

. ./VERSION
env >build-environment
echo "$ac_configure_args" >configure-line

if test "$TOY_FAULT" = configure; then
  mkdir -p 3rd-party/inner
  cat >3rd-party/inner/config.log <<END
configure:10: checking for a harmless header
conftest.c:1:10: fatal error: harmless.h: No such file or directory
configure:20: checking for another thing
configure:30: checking for vital.h
conftest.c:1:10: fatal error: vital.h: No such file or directory
configure:40: error: the inner library cannot do without vital.h
END
  echo "configure: error: the inner library cannot do without vital.h"
  AC_MSG_ERROR([could not configure the inner library])
fi

components=btl:self
test "${with_ucx:-no}" = no || test "$TOY_FAULT" = feature || components="$components pml:ucx"
test "${with_slurm:-no}" = no || components="$components plm:slurm"
debug=${enable_debug:-no}
test "$TOY_FAULT" = debug && debug=no
wrapped_cc=$CC
test "$TOY_FAULT" = wrapper && wrapped_cc=cc
test "$TOY_FAULT" = rpath && LDFLAGS="$LDFLAGS -Wl,--disable-new-dtags"

echo "#define TOY_COMPONENTS $components" >toy_config.h
echo "#define TOY_CONFIGURE_PROCESS $$" >>toy_config.h

AC_SUBST([major]) AC_SUBST([minor]) AC_SUBST([release]) AC_SUBST([greek])
AC_SUBST([components]) AC_SUBST([debug]) AC_SUBST([wrapped_cc])
AC_CONFIG_FILES([Makefile tool mpi.h])
AC_OUTPUT
