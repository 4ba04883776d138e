# Compiler families, in order of preference. `version` is sought in the output of `--version`.
# A C compiler's name gives its siblings': gcc-13 goes with g++-13 and gfortran-13.
- {name: gcc, cc: gcc, cxx: g++, fc: gfortran, version: '^\S.*?\) (\d[\d.]*)(?s:.*)Free Software Foundation|^(?:gcc|g\+\+|GNU Fortran) \(.*?\) (\d[\d.]*)'}
- {name: intel, cc: icx, cxx: icpx, fc: ifx, version: '(?:oneAPI.*Compiler|\(IFX\)|\(IFORT\) ) ?(\d[\d.]*)'}
- {name: clang, cc: clang, cxx: clang++, fc: flang, version: '(?:clang|flang(?:-new)?) version (\d[\d.]*)'}
- {name: nvidia, cc: nvc, cxx: nvc++, fc: nvfortran, version: '^nv(?:c|c\+\+|fortran) (\d[\d.]*)'}
- {name: intel-classic, cc: icc, cxx: icpc, fc: ifort, version: '\((?:ICC|IFORT)\) (\d[\d.]*)'}
