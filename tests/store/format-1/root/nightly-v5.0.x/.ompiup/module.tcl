#%Module1.0
# Written by ompiup, and written again by each install. Put changes under `modules` in the profile.
proc ModulesHelp {} { puts stderr "Open MPI 5.0.7" }
module-whatis "Open MPI 5.0.7"

# Environment Modules has had families only since 5.1.
if {[llength [info commands family]]} {
  family "MPI"
} else {
  conflict "openmpi"
}



prepend-path "PATH" "/srv/site/root/nightly-v5.0.x/bin"
prepend-path "LD_LIBRARY_PATH" "/srv/site/root/nightly-v5.0.x/lib"
prepend-path "MANPATH" "/srv/site/root/nightly-v5.0.x/share/man"
prepend-path "PKG_CONFIG_PATH" "/srv/site/root/nightly-v5.0.x/lib/pkgconfig"
prepend-path "CMAKE_PREFIX_PATH" "/srv/site/root/nightly-v5.0.x"
# Without an empty entry, man would no longer search the system's pages.
append-path MANPATH ""


setenv "MPI_HOME" "/srv/site/root/nightly-v5.0.x"

setenv "MPICC" "/srv/site/root/nightly-v5.0.x/bin/mpicc"

setenv "MPICXX" "/srv/site/root/nightly-v5.0.x/bin/mpicxx"
