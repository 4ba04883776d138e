-- Written by ompiup, and written again by each install. Put changes under `modules` in the profile.
help("Open MPI 5.0.7")
whatis("Open MPI 5.0.7")
family("MPI")



prepend_path("PATH", "/srv/site/root/nightly-v5.0.x/bin")
prepend_path("LD_LIBRARY_PATH", "/srv/site/root/nightly-v5.0.x/lib")
prepend_path("MANPATH", "/srv/site/root/nightly-v5.0.x/share/man")
prepend_path("PKG_CONFIG_PATH", "/srv/site/root/nightly-v5.0.x/lib/pkgconfig")
prepend_path("CMAKE_PREFIX_PATH", "/srv/site/root/nightly-v5.0.x")
-- Without an empty entry, man would no longer search the system's pages.
append_path("MANPATH", "")


setenv("MPI_HOME", "/srv/site/root/nightly-v5.0.x")

setenv("MPICC", "/srv/site/root/nightly-v5.0.x/bin/mpicc")

setenv("MPICXX", "/srv/site/root/nightly-v5.0.x/bin/mpicxx")
