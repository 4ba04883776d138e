# What the speed-ups may rely on, and what shows that they change nothing.

# The libtool versions whose compile mode templates/libtool-shortcut.sh reproduces.
libtool_versions: ">=2.4.6 <=2.4.7"

# Variables that steer a compiler, a linker or configure's search. Their values are part of a cached binary's key.
build_variables: [PATH, LD_LIBRARY_PATH, LD_PRELOAD, LIBRARY_PATH, CPATH, "*_INCLUDE_PATH", "PKG_CONFIG*", "*_CFLAGS",
  "*_LIBS", "GCC_*", COMPILER_PATH, "CCC_*", "GFORTRAN_*", "I[CF]*CFG", "NVHPC*", "NIX_*", "PE_*", "CRAY*", "CONDA_BUILD_*",
  SOURCE_DATE_EPOCH, AR, AS, LD, NM, RANLIB, STRIP, CCAS, CCASFLAGS, LEX, PERL, PYTHON]

# Headers that configure writes. They are kept with an install's logs, for `compare`.
config_headers: ["*config.h"]
# Their macros that record when, where and how configure was run.
volatile_macros: ["*_CONFIGURE_*", "*_CONFIGURED_*", "*_BUILD_DATE", "*_PACKAGE_STRING"]
