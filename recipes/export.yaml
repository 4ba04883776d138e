# What `export` and `import` need to know.

# A compiler defines each of these macros if its flags let it use an instruction set. /proc/cpuinfo has these names for them.
processor_features: {__SSE3__: pni, __SSSE3__: ssse3, __SSE4_1__: sse4_1, __SSE4_2__: sse4_2, __SSE4A__: sse4a,
  __POPCNT__: popcnt, __MOVBE__: movbe, __LZCNT__: abm, __BMI__: bmi1, __BMI2__: bmi2, __ADX__: adx, __F16C__: f16c,
  __FMA__: fma, __FMA4__: fma4, __XOP__: xop, __TBM__: tbm, __GFNI__: gfni, __AVX__: avx, __AVX2__: avx2,
  __AVXVNNI__: avx_vnni, __AVX512F__: avx512f, __AVX512BW__: avx512bw, __AVX512CD__: avx512cd, __AVX512DQ__: avx512dq,
  __AVX512VL__: avx512vl, __AVX512ER__: avx512er, __AVX512IFMA__: avx512ifma, __AVX512VBMI__: avx512vbmi,
  __AVX512VBMI2__: avx512_vbmi2, __AVX512VNNI__: avx512_vnni, __AVX512BITALG__: avx512_bitalg,
  __AVX512VPOPCNTDQ__: avx512_vpopcntdq, __AVX512BF16__: avx512_bf16, __AVX512FP16__: avx512_fp16,
  __ARM_FEATURE_ATOMICS: atomics, __ARM_FEATURE_CRC32: crc32, __ARM_FEATURE_DOTPROD: asimddp, __ARM_FEATURE_SVE: sve,
  __ARM_FEATURE_SVE2: sve2}

# A library that only these files need may be missing, since C programs run without them.
optional_files: ["lib*/hwloc/*", "lib*/libmpi_mpifh.*", "lib*/libmpi_usempi*", "lib*/libmpi_f[79]*", ".ompiup/programs/*"]

# Programs that mpirun starts, and that no library's dependencies show. Without ssh, it refuses even a job on one host.
needed_packages: {deb: ["openssh-client | ssh-client"], rpm: [/usr/bin/ssh]}

# Where each distribution's module systems look.
module_directories:
  deb: {lua: /usr/share/lmod/lmod/modulefiles, tcl: /usr/share/modules/modulefiles}
  rpm: {lua: /usr/share/modulefiles, tcl: /usr/share/modulefiles}

# What each feature is to Spack. One variant that a Spack does not know makes it pass the whole entry over, so these are
# only those that every Spack from 0.22 knows. That leaves out fortran, debug and rocm.
spack_variants:
  - {name: ucx, list: fabrics, on: ucx}
  - {name: verbs, list: fabrics, on: verbs}
  - {name: psm, list: fabrics, on: psm}
  - {name: psm2, list: fabrics, on: psm2}
  - {name: ofi, list: fabrics, on: ofi}
  - {name: ucc, list: fabrics, on: ucc, releases: ">=4.1.4"}
  - {name: hcoll, list: fabrics, on: hcoll}
  - {name: knem, list: fabrics, on: knem}
  - {name: xpmem, list: fabrics, on: xpmem}
  - {name: slurm, list: schedulers, on: slurm}
  - {name: pbs, list: schedulers, on: tm}
  - {name: lsf, list: schedulers, on: lsf}
  - {name: sge, list: schedulers, on: sge}
  - {name: pmi, on: +pmi, releases: "<5", with: slurm}
  - {name: cuda, on: +cuda, off: ~cuda}
  - {name: lustre, on: +lustre, off: ~lustre}
  - {name: gpfs, on: +gpfs, off: ~gpfs}
  - {name: oshmem, on: +openshmem, off: ~openshmem}
  - {name: valgrind, on: +memchecker, off: ~memchecker}
  - {name: pmix, on: ~internal-pmix, off: +internal-pmix, releases: ">=3"}
  - {name: hwloc, on: ~internal-hwloc, off: +internal-hwloc}
  - {name: libevent, on: ~internal-libevent, off: +internal-libevent}
