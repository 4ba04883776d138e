# Compiler families, in order of preference. `version` is sought in the output of `--version`.
# A C compiler's name gives its siblings': gcc-13 goes with g++-13 and gfortran-13.
# `runtime` names libraries that its programs may load. Outside the system's directories, theirs become run paths.
- name: gcc
  cc: gcc
  cxx: g++
  fc: gfortran
  version: '^\S.*?\) (\d[\d.]*)(?s:.*)Free Software Foundation|^(?:gcc|g\+\+|GNU Fortran) \(.*?\) (\d[\d.]*)'
  runtime: [libgcc_s.so.1, libgfortran.so, libstdc++.so]
- name: intel
  cc: icx
  cxx: icpx
  fc: ifx
  version: '(?:oneAPI.*Compiler|\(IFX\)|\(IFORT\) ) ?(\d[\d.]*)'
  runtime: [libimf.so, libifcoremt.so]
- name: clang
  cc: clang
  cxx: clang++
  fc: flang
  version: '(?:clang|flang(?:-new)?) version (\d[\d.]*)'
  runtime: [libomp.so, libc++.so.1, libflang.so]
- name: nvidia
  cc: nvc
  cxx: nvc++
  fc: nvfortran
  version: '^nv(?:c|c\+\+|fortran) (\d[\d.]*)'
  runtime: [libnvc.so, libnvf.so]
- name: intel-classic
  cc: icc
  cxx: icpc
  fc: ifort
  version: '\((?:ICC|IFORT)\) (\d[\d.]*)'
  runtime: [libimf.so, libifcoremt.so]
