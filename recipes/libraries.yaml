# The features whose library ompiup can build itself. docs/recipes.md explains the keys.
# The sums of upstream's archives are from the Spack project's package data (spack/spack-packages; Apache-2.0 OR MIT).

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

- name: libevent
  url: https://github.com/libevent/libevent/releases/download/release-{{version}}-stable/libevent-{{version}}-stable.tar.gz
  configure: [--disable-static, --disable-openssl, --disable-samples, --disable-libevent-regress, --disable-debug-mode]
  # Open MPI and PMIx need its support for threads.
  test_program: |
    #include <event2/event.h>
    #include <event2/thread.h>
    int main(void) { return evthread_use_pthreads() != 0 || event_base_new() == 0; }
  test_flags: [-levent_core, -levent_pthreads]
  needs: {tools: [bash, make], configure_steps: 230, make_steps: 40, install_steps: 5, scratch: 100, installed: 20}
  releases:
    2.1.12: 92e6de1be9ec176428fd2367677e61ceffc2ee1cb119035037a27d346b0403bb
  repacks:
    2.1.12:
      path: pool/main/libe/libevent/libevent_2.1.12-stable.orig.tar.gz
      sha256: 92e6de1be9ec176428fd2367677e61ceffc2ee1cb119035037a27d346b0403bb

- name: hwloc
  url: https://download.open-mpi.org/release/hwloc/v{{series}}/hwloc-{{version}}.tar.gz
  pinned_per_release: true
  # Linux itself tells it of processors, memory and PCI. Each of these would be one more library for every node to have.
  configure: [--disable-static, --disable-cairo, --disable-libxml2, --disable-pci, --disable-libudev, --disable-libnuma,
    --disable-opencl, --disable-gl, --disable-cuda, --disable-nvml, --disable-rsmi, --disable-levelzero, --without-x]
  check: [bin/hwloc-info]
  needs: {tools: [bash, make], configure_steps: 330, make_steps: 80, install_steps: 40, scratch: 200, installed: 40}
  releases:
    1.11.13: a8f781ae4d347708a07d95e7549039887f151ed7f92263238527dfb0a3709b9d
    2.7.1: 4cb0a781ed980b03ad8c48beb57407aa67c4b908e45722954b9730379bc7f6d5
    2.9.0: 9d7d3450e0a5fea4cb80ca07dc8db939abb7ab62e2a7bb27f9376447658738ec
    2.9.3: 5985db3a30bbe51234c2cd26ebe4ae9b4c3352ab788b1a464c40c0483bf4de59
    2.10.0: c7fd8a1404a9719c76aadc642864b9f77aed1dc1fc8882d6af861a9260ba240d
    2.11.1: 9f320925cfd0daeaf3a3d724c93e127ecac63750c623654dca0298504aac4c2c
    2.12.2: ff7d309fdff7ceddfe15c1e79eaff25f3126a134f29f44d4e85571f187a6bab8
    2.13.0: 1514a5253f0a5c23bc006d3bdd30a6f6125c9a8dc9b5fa4984913d1fff45315d
  repacks:
    2.9.0:
      path: pool/main/h/hwloc/hwloc_2.9.0.orig.tar.bz2
      sha256: b3fb1a43a14d8fbcd8e976de5ede2ea7ce1d768ed173adb33c7ceaaf098dc970

- name: pmix
  url: https://github.com/openpmix/openpmix/releases/download/v{{version}}/pmix-{{version}}.tar.bz2
  pinned_per_release: true
  # PRRTE is built against its internal headers.
  configure: [--disable-static, --with-devel-headers, --disable-sphinx]
  fixes:
    - id: missing-header
      when: {release: 4.2.2}
      why: a header that one file of Debian's copy lacks
      edits:
        - file: src/mca/base/pmix_mca_base_var.c
          from: '#include "pmix_common.h"'
          to: "#include \"pmix_common.h\"\n#include \"src/mca/base/pmix_mca_base_vari.h\""
          done: pmix_mca_base_vari.h
  uses:
    - {feature: libevent, option: with-libevent, required: true}
    - {feature: hwloc, option: with-hwloc, required: true}
  check: [bin/pmix_info, --version]
  needs: {tools: [bash, make, perl], autogen_tools: [perl, m4, autoconf, automake, libtoolize, flex],
    configure_steps: 600, make_steps: 330, install_steps: 150, scratch: 400, installed: 60}
  releases:
    4.2.2: 935b2f492e4bc409017f1425a83366aa72a7039605ea187c9fac7bb1371cd73c
    4.2.9: 6b11f4fd5c9d7f8e55fc6ebdee9af04b839f44d06044e58cea38c87c168784b3
    5.0.3: 474ebf5bbc420de442ab93f1b61542190ac3d39ca3b0528a19f586cf3f1cbd94
    5.0.5: a12e148c8ec4b032593a2c465a762e93c43ad715f3ceb9fbc038525613b0c70d
    5.0.7: b9e6ad482fcdcb58c9b9553ae56956b6d7df875d5605b6ecb96adaff16b2b07a
    5.0.8: bf5f0a341d0ec7f465627a7570f4dcda3b931bc859256428a35f6c72f13462d0
    5.0.9: 38d0667636e35a092e61f97be2dd84481f4cf566bfca11bb73c6b3d5da993b7a
    5.0.10: 78663f6b932589d68e24feaf7f8a948d60be68d91965f3effbacb4cd88cf9a95
    6.0.0: bfe969966d0ce82e032739cac286239bd5ad74a831d7adae013284919f125318
    6.1.0: bb9021c8e100a376f5070ecca727f83a29b5f652dfe381793b88daa79a3b98a2
  repacks:
    4.2.2:
      path: pool/main/p/pmix/pmix_4.2.2.orig.tar.xz
      sha256: 4a534a8f87220c6f0d1b4b3195820f585ffaf3ceb8e21e40460d58439b81d47b
    # Debian's own archive of PMIx 5 lacks a submodule, but its Open MPI holds a whole release.
    5.0.5:
      path: pool/main/o/openmpi/openmpi_5.0.7.orig.tar.xz
      sha256: 97f10c04e9b9a1771db3fd005009e4c07afa3ce739f940e41eb0fc7397cb9473
      within: 3rd-party/openpmix

- name: prrte
  url: https://github.com/openpmix/prrte/releases/download/v{{version}}/prrte-{{version}}.tar.bz2
  pinned_per_release: true
  # The first lets mpirun start its daemons over ssh with nothing on the nodes' PATH.
  configure: [--enable-prte-prefix-by-default, --disable-static, --disable-sphinx]
  uses:
    - {feature: libevent, option: with-libevent, required: true}
    - {feature: hwloc, option: with-hwloc, required: true}
    - feature: pmix
      option: with-pmix
      required: true
      demands:
        - {releases: "3", versions: ">=4.2.4 <6"}
        - {releases: "4.0", versions: ">=6"}
        - {releases: ">=4.1", versions: ">=6.1"}
    - {feature: slurm, option: with-slurm}
    - {feature: pbs, option: with-tm}
    - {feature: lsf, option: with-lsf}
    - {feature: sge, option: with-sge}
  check: [bin/prterun, --version]
  needs: {tools: [bash, make, perl], autogen_tools: [perl, m4, autoconf, automake, libtoolize, flex],
    configure_steps: 550, make_steps: 230, install_steps: 130, scratch: 400, installed: 60}
  releases:
    3.0.5: 75ce732b02f3bc7eff5e51b81469e4373f1effc6a42d8445e2935d3670e58c8e
    3.0.6: 83b6b37e21b315f069d69faa4686dcec3306225b48fdfe64588dec33e6063e72
    3.0.8: e798192fa0ab38172818a109a6c89bcc37e4b1123ca150d8c115dee5231750de
    3.0.11: 37af5a82d333a54c0bac358f06c194427b7dbfa7b8b85f2ddd1145acf71cfdd4
    3.0.12: 5ee344c1ef915e48d93c5c7bb77f0a7d47f3e4aec9bc5069e67d1dccadd91968
    3.0.13: 635a546b3d3cfa587f4122bfaa0038df07b56381ffd649e57b089893712fa231
    4.0.0: 3c2ec961e0ba0c99128c7bf3545f4789d55a85a70ce958e868ae5e3db6ed4de4
    4.1.0: 285ad62b670075708b9fcfe14c54baa599733bc274d10502a82e8eebba0b7c70
  repacks:
    3.0.8:
      path: pool/main/o/openmpi/openmpi_5.0.7.orig.tar.xz
      sha256: 97f10c04e9b9a1771db3fd005009e4c07afa3ce739f940e41eb0fc7397cb9473
      within: 3rd-party/prrte

- name: ofi
  url: https://github.com/ofiwg/libfabric/releases/download/v{{version}}/libfabric-{{version}}.tar.bz2
  pinned_per_release: true
  # It builds each provider whose headers are here. These two would take Ethernet over from faster ones.
  configure: [--disable-static, --disable-psm3, --disable-usnic]
  uses:
    - {feature: verbs, whenever_present: true, follows: mofed}
    - {feature: psm2, whenever_present: true}
    - {feature: cuda, option: with-cuda}
    - {feature: rocm, option: with-rocr}
  check: [bin/fi_info, -l]
  configured_for:
    infiniband: 'Built-in providers:.*\bverbs\b'
    roce: 'Built-in providers:.*\bverbs\b'
    iwarp: 'Built-in providers:.*\bverbs\b'
    omnipath: 'Built-in providers:.*\b(psm2|opx)\b'
    efa: 'Built-in providers:.*\befa\b'
    slingshot: 'Built-in providers:.*\bcxi\b'
  needs: {tools: [bash, make], autogen_tools: [perl, m4, autoconf, automake, libtoolize, pkg-config],
    configure_steps: 400, make_steps: 450, install_steps: 5, scratch: 600, installed: 80}
  releases:
    1.15.2: 8d050b88bee62e8512a88f5aa25f532f46bef587bc3f91022ecdb9b3b2676c7e
    1.17.0: 579c0f5ef636c0c72f4d3d6bd4da91a5aed9ac3ac4ea387404c45dbbdee4745d
    1.18.2: 64d7837853ca84d2a413fdd96534b6a81e6e777cc13866e28cf86cd0ccf1b93e
    1.20.2: 75b89252a0b8b3eae8e60f7098af1598445a99a99e8fc1ff458e2fd5d4ef8cde
    1.21.1: 54befa6697352f3179c79c4a79225ae71694f29eefad5d0d5a14b5444ff986dd
    1.22.0: 485e6cafa66c9e4f6aa688d2c9526e274c47fda3a783cf1dd8f7c69a07e2d5fe
    2.0.0: 1a8e40f1f331d6ee2e9ace518c0088a78c8a838968f8601c2b77fd012a7bf0f5
    2.1.0: 97df312779e2d937246d2f46385b700e0958ed796d6fed7aae77e2d18923e19f
    2.2.0: ff6d05240b4a9753bb3d1eaf962f5a06205038df5142374a6ef40f931bb55ecc
    2.3.1: 2e939f17ce4d30a999d0445f741d3055b19dfd894eff70450e23470fe774f35a
    2.4.0: 13f508e1d770c44f872c4117d9bcbfc102dc9d7532d3292455e0e0e5ef7b3bba
    2.5.1: ac34788a52b3e4a3a1ef712ec29bc4261c63dfbd9e5e4d6e202a0c3687be368d
  repacks:
    1.17.0:
      path: pool/main/libf/libfabric/libfabric_1.17.0.orig.tar.xz
      sha256: 1e0a93be2b3ab391dc7bf91072896b301d65d23cea0535904eb1df23c22269f2
    2.1.0:
      path: pool/main/libf/libfabric/libfabric_2.1.0.orig.tar.xz
      sha256: 1a66369772d5bb151737214af1c478993e969cf298e8f9ed369e7a2ab8d8c6df

# No stable Debian has its source.
- name: ucc
  url: https://github.com/openucx/ucc/archive/refs/tags/v{{version}}.tar.gz
  file: ucc-{{version}}.tar.gz
  configure: [--disable-static, --without-nccl, --without-rccl, --without-sharp]
  uses:
    - feature: ucx
      option: with-ucx
      required: true
      # From 1.4 it exports memory handles, although its configure asks only for UCX 1.11.
      demands: [{releases: "<1.4", versions: ">=1.11"}, {releases: ">=1.4", versions: ">=1.14"}]
    - {feature: cuda, option: with-cuda}
    - {feature: rocm, option: with-rocm}
  check: [bin/ucc_info, -v]
  needs: {tools: [bash, make], autogen_tools: [perl, m4, autoconf, automake, libtoolize, pkg-config],
    configure_steps: 200, make_steps: 220, install_steps: 30, scratch: 300, installed: 40}
  releases:
    1.2.0: c1552797600835c0cf401b82dc89c4d27d5717f4fb805d41daca8e19f65e509d
    1.3.0: b56379abe5f1c125bfa83be305d78d81a64aa271b7b5fff0ac17b86725ff3acf
    1.4.4: e098e427c7b72b5434ae1e0da2258ab3bc271142c136b0bf4cf40ef9948b70d0
    1.5.1: 7921424e4b6b756133497ab6fdfb8d038eea33f337d4c2dbce13f59e04d16e5b
    1.6.0: c77897cdaec2114234504fd9259d5143a6933a8ee51aad52fbc4ad1c9752114d
    1.7.0: b40df0db75b8505844547574a3a7dad16c9033d7e1ca099ea8508bc57a62b454
    1.8.0: 1fc0b7c5d6e5592ae1efff13705ff5cee2e67eba67914c2c70039e6854310b67
