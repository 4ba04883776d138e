# The features whose library ompiup can build itself. docs/recipes.md explains the keys.

- name: ucx
  url: https://github.com/openucx/ucx/releases/download/v{{version}}/ucx-{{version}}.tar.gz
  # UCX's own recipe for a release with threads, without the parts that need further packages.
  configure: [--enable-mt, --disable-logging, --disable-debug, --disable-assertions, --disable-params-check,
    --disable-static, --disable-numa, --disable-doxygen-doc, --without-java, --without-go, --without-fuse3]
  uses:
    # Whenever it is there: `verbs: no` is about Open MPI's own, deprecated use of it.
    - {feature: verbs, option: with-verbs, whenever_present: true, plugin: libuct_ib, follows: mofed}
    - {feature: cuda, option: with-cuda}
    - {feature: rocm, option: with-rocm}
    - {feature: knem, option: with-knem}
    - {feature: xpmem, option: with-xpmem}
  check: [bin/ucx_info, -v]
  needs: {tools: [bash, make], autogen_tools: [perl, m4, autoconf, automake, libtoolize, pkg-config],
    configure_steps: 450, make_steps: 480, install_steps: 80, scratch: 700, installed: 100}
  # The sums of upstream's archives are those that Spack's `ucx` package publishes.
  releases:
    1.13.1: efc37829b68e131d2acc82a3fd4334bfd611156a756837ffeb650ab9a9dd3828
    1.14.1: baa0634cafb269a3112f626eb226bcd2ca8c9fcf0fec3b8e2a3553baad5f77aa
    1.15.0: 4b202087076bc1c98f9249144f0c277a8ea88ad4ca6f404f94baa9cb3aebda6d
    1.16.0: f73770d3b583c91aba5fb07557e655ead0786e057018bfe42f0ebe8716e9d28c
    1.17.0: 34658e282f99f89ce7a991c542e9727552734ac6ad408c52f22b4c2653b04276
    1.18.0: fa75070f5fa7442731b4ef5fc9549391e147ed3d859afeb1dad2d4513b39dc33
    1.18.1: 8018dd75f11b5e8d6e57dcdb5b798d2c1f000982c353efde1f3170025c6c3b4c
    1.19.0: 9af07d55281059542f20c5b411db668643543174e51ac71f53f7ac839164f285
    1.19.1: dea5d821fce05b6ffe175a74e6e148386dd85791409fc71242f3d1369100fd8a
  repacks:
    1.13.1:
      path: pool/main/u/ucx/ucx_1.13.1.orig.tar.xz
      sha256: 1a88e09ca1b406c046a469c2ae271d2c330050b5664c0bcd9890e26c6ef09f3c
      # Debian takes upstream's own packaging out, and automake insists on those files.
      lacks: [debian/rules.in, debian/control.in, debian/changelog.in, debian/compat, debian/copyright, debian/ucx.prerm]
