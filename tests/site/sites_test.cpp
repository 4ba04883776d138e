#include "harness/fake_site.hpp"

namespace ompiup::test {
namespace {

const Strings k_bundled{"--with-pmix=internal", "--with-hwloc=internal", "--with-libevent=internal"};
const Strings k_external{"--with-hwloc=external", "--with-libevent=external"};
const Strings k_gone_in_5{"verbs", "-psm ", "-pmi "};

TEST_CASE("MOFED 4.9: UCX 1.8 is refused, so 4.1 takes verbs and 5.0 stops", "[sites]") {
  FakeSite site;
  site.like("mofed4");
  const auto found = site.detect();
  CHECK(found["features"]["mofed"]["version"] == "4.9-2.2.4.0");
  CHECK(found["features"]["ucx"]["version"] == "1.8.0");
  CHECK(found["features"]["slurm"]["version"] == "19.05.8");
  CHECK(column(found["ports"], "active") == Strings{"true", "false"});
  const auto plan = site.plan("4.1.8");
  plan.has({"--without-ucx", "--with-verbs", "--with-slurm", "--with-pmi", "--with-knem=/opt/knem-1.1.3.90mlnx1"})
      .has(k_bundled);
  plan.sets({{"btl_openib_allow_ib", "true"}}).finds("fabric-fallback", "warning", "UCX 1.8").can_build();
  CHECK(column(plan.json["modules"]["variables"], "value") == Strings{"pmi2"});
  site.plan("5.0.8")
      .finds("fabric-unusable", "error", "install Open MPI 4.1.8")
      .finds("no-pmi", "warning")
      .never_mentions(k_gone_in_5);
  site.profile("fabric: tcp").plan("5.0.8").can_build().has({"--without-ucx"});
  site.profile("")
      .dev("ucx", "1.15", "/opt/ucx/1.15", "lib")
      .plan("4.1.8")
      .has({"--with-ucx=/opt/ucx/1.15", "--without-verbs"});
}

TEST_CASE("DOCA with GPUs: the system's UCX is built against, and HPC-X is cleared", "[sites]") {
  FakeSite site;
  site.like("doca");
  const auto found = site.detect()["features"];
  CHECK(found["mofed"]["version"] == "24.10-1.1.4");
  CHECK(found["ucx"]["version"] == "1.18");
  CHECK(found["hpcx"]["found"] == true);
  const Strings shared{"--with-ucx", "--with-slurm", "--with-cuda=/usr/local/cuda", "--with-pmix=/opt/pmix/4.2.9"};
  const auto plan = site.plan("4.1.8");
  plan.has(shared)
      .has(k_external)
      .has({"--without-verbs"})
      .sets({{"btl", "^uct"}, {"opal_warn_on_missing_libcuda", "0"}});
  plan.finds("environment-cleared", "notice", "OPAL_PREFIX").can_build();
  const auto five = site.plan("5.0.8");
  five.has(shared)
      .has({"--with-cuda-libdir=/usr/local/cuda/lib64/stubs"})
      .never_mentions(k_gone_in_5)
      .never_mentions({"rpath,/usr/local/cuda"});
  CHECK_THAT(join(column(five.json["configure"], "arg"), " "), Contains("--enable-mca-dso=accelerator-cuda"));
  fs::remove(site.image() / "usr/bin/ofed_info");
  site.plan("4.1.8").has(shared);
  site.plan("4.1.4").has(shared).finds("doubtful-pmix", "warning");
}

TEST_CASE("inbox rdma-core: the driver, not the name, says Mellanox", "[sites]") {
  FakeSite site;
  site.like("inbox");
  const auto found = site.detect()["features"];
  CHECK(found["mofed"]["found"] == false);
  CHECK(found["rdma-core"]["found"] == true);
  CHECK(found["psm"]["found"] == false);
  const auto plan = site.plan("4.1.4");
  plan.has({"--with-ucx", "--without-verbs", "--without-ofi", "--without-psm2", "--with-slurm",
            "--with-pmix=/usr/lib/x86_64-linux-gnu/pmix2"});
  plan.has(k_external)
      .sets({{"btl", "^uct"}, {"fbtl_posix_write_datasieving", "false"}})
      .never_mentions({"=/usr "})
      .can_build();
  CHECK(column(plan.json["modules"]["variables"], "value") == Strings{"pmix"});
  site.plan("5.0.7").has({"--with-ucx"}).has(k_bundled).finds("slurm-node-name", "warning");
}

TEST_CASE("Omni-Path: PSM2, although the link layer says InfiniBand", "[sites]") {
  FakeSite site;
  site.like("opa");
  CHECK(site.detect()["features"]["psm"]["found"] == false);
  const Strings shared{"--with-psm2", "--without-ucx", "--without-ofi", "--with-slurm", "--with-lustre"};
  site.plan("4.1.8").has(shared).has({"--without-psm", "--without-verbs", "--with-pmi"}).has(k_bundled).sets({});
  site.plan("5.0.8")
      .has(shared)
      .has(k_bundled)
      .finds("no-pmi", "warning", "one-rank")
      .never_mentions(k_gone_in_5)
      .can_build();
  site.plan("4.1.8", {"--with", "ofi"}).sets({{"btl", "^ofi"}});
  // An idle Mellanox Ethernet port must not bring UCX in, and an old PSM2 gives way to libfabric.
  site.port("mlx5_0", "mlx5_core", "4: ACTIVE", "Ethernet").file("/usr/include/psm2.h");
  site.plan("5.0.8")
      .has({"--without-ucx", "--without-psm2", "--with-ofi"})
      .finds("fabric-fallback", "warning", "11.2.173");
}

TEST_CASE("TrueScale under Grid Engine: PSM while the link is up, and never while it is down", "[sites]") {
  FakeSite site;
  site.like("legacy");
  const auto found = site.detect()["features"];
  CHECK(found["pbs"]["found"] == false);
  CHECK(found["sge"]["version"] == "8.1.9");
  CHECK(found["ucx"]["build_files"] == false);
  site.plan("4.1.8")
      .has({"--with-psm", "--without-psm2", "--without-ucx", "--with-sge", "--without-verbs", "--without-tm"})
      .has(k_bundled)
      .sets({});
  site.plan("5.0.8").finds("fabric-unusable", "error", "install Open MPI 4.1.8");
  site.port("qib0", "ib_qib", "1: DOWN", "InfiniBand");
  site.plan("4.1.8").has({"--without-psm"}).finds("psm-link-down", "warning").sets({{"mtl", "^psm"}}).can_build();
  site.plan("4.1.8", {"--with", "psm"}).has({"--with-psm"}).sets({{"mtl", "^psm"}});
  site.profile("fabric: truescale")
      .plan("4.1.8")
      .has({"--with-psm"})
      .sets({})
      .finds("psm-link-down", "warning", "pml ob1");
}

TEST_CASE("EFA: Amazon's libfabric, and nothing pinned", "[sites]") {
  FakeSite site;
  site.like("efa");
  CHECK(site.detect()["features"]["ofi"]["version"] == "1.22.0amzn5.0");
  const Strings shared{"--with-ofi=/opt/amazon/efa", "--without-ucx", "--with-slurm"};
  site.plan("4.1.8").has(shared).has({"--without-verbs"}).has(k_bundled).sets({});
  site.plan("5.0.8").has(shared).has({"--with-pmix=/opt/pmix"}).has(k_external).sets({}).can_build();
  site.plan("3.0.0").has({"--with-libfabric=/opt/amazon/efa"});
  os::remove_tree(site.image() / "sys/class/infiniband");
  site.plan("5.0.8").has(shared).finds("fabric-untested", "notice");
}

TEST_CASE("RoCE goes through UCX, with a word about memlock", "[sites]") {
  FakeSite site;
  site.like("roce");
  CHECK(site.detect()["ports"][0]["fabric"] == "roce");
  const auto plan = site.plan("4.1.4");
  plan.has({"--with-ucx", "--without-verbs", "--with-pmix=/usr/lib/x86_64-linux-gnu/pmix2"}).has(k_external);
  plan.sets({{"btl", "^uct"}, {"fbtl_posix_write_datasieving", "false"}, {"pml_ucx_devices", "any"}})
      .finds("memlock", "warning", "8192 KiB");
  site.plan("5.0.8").has({"--with-ucx", "--with-slurm"}).has(k_bundled).can_build();
}

TEST_CASE("Ethernet with Docker: stray libraries are no fabric, and bridges are excluded", "[sites]") {
  FakeSite site;
  site.like("ethernet");
  const std::string bridges = "br-3f2a9c1d7e55,docker0,virbr0";
  const Strings shared{"--without-ucx", "--without-ofi", "--without-psm2", "--with-slurm"};
  const auto plan = site.plan("4.1.8");
  plan.has(shared).has({"--without-verbs", "--without-psm"}).has(k_bundled);
  plan.sets({{"btl_tcp_if_exclude", "127.0.0.1/8,sppp," + bridges}, {"oob_tcp_if_exclude", bridges}});
  site.plan("5.0.8").has(shared).sets(
      {{"btl_tcp_if_exclude", "127.0.0.1/8,sppp," + bridges}, {"prte:prte_if_exclude", bridges}});
  // An include list and an exclude list may not be set together.
  site.profile("mca: {btl_tcp_if_include: eno1, oob_tcp_if_exclude: null}")
      .plan("5.0.8")
      .sets({{"btl_tcp_if_include", "eno1"}});
}

TEST_CASE("a login node builds for the fabric that it lacks", "[sites]") {
  FakeSite site;
  site.like("login");
  const auto plan = site.plan("4.1.8");
  plan.has({"--with-ucx", "--without-verbs", "--with-slurm", "--with-pmix=external"})
      .has(k_external)
      .sets({{"btl", "^uct"}})
      .finds("fabric-untested", "notice");
  CHECK_FALSE(plan.has_finding("memlock"));
  site.plan("5.0.8").has({"--with-ucx", "--with-slurm"}).has(k_bundled);
  site.plan("4.1.8", {"--mca", "pml=ucx"})
      .sets({{"btl", "^uct"}, {"pml", "ucx"}, {"pml_ucx_tls", "any"}, {"pml_ucx_devices", "any"}});
  site.profile("").plan("5.0.8").has({"--with-ucx"}).finds("fabric-untested", "notice", "MOFED");
  fs::remove(site.image() / "usr/include/ucp/api/ucp.h");
  site.profile("extends: mofed-slurm").plan("4.1.8").finds("configure-missing-library", "error", "ucp/api/ucp.h");
}

TEST_CASE("a laptop needs no setting, and builds without Fortran", "[sites]") {
  FakeSite site;
  site.like("laptop");
  for (const char* release : {"4.1.8", "5.0.8"}) {
    const auto plan = site.plan(release);
    plan.has({"--disable-mpi-fortran", "--without-ucx", "--without-slurm"}).has(k_bundled).sets({}).can_build();
    CHECK(column(plan.json["findings"], "id") == Strings{"no-fortran"});
  }
  site.plan("5.0.8", {"--with", "fortran"}).finds("configure-missing-library", "error", "no Fortran compiler");
}

TEST_CASE("Slingshot, PBS, LSF, ROCm, XPMEM, GPFS and a closed CMA are found and used", "[sites]") {
  FakeSite site;
  site.file("/sys/class/cxi/cxi0/uevent")
      .dev("ofi", "1.15", "/opt/cray/libfabric/1.15.0.0")
      .dev("ofi", "1.9", "/opt/cray/libfabric/1.9.0.0");
  site.prints("/opt/pbs/bin/qstat", "pbs_version = 2022.1.1").dev("pbs", "", "/opt/pbs", "lib");
  site.prints("/usr/bin/lsid", "IBM Spectrum LSF Standard 10.1.0.11, Nov 12 2020")
      .dev("lsf", "", "/lsf/10.1", "linux3.10-x86_64/lib");
  site.variable("LSF_LIBDIR", "/lsf/10.1/linux3.10-x86_64/lib")
      .dev("rocm", "", "/opt/rocm", "lib")
      .file("/opt/rocm/.info/version", "6.2.0-66\n");
  site.dev("xpmem")
      .file("/dev/xpmem")
      .dev("gpfs", "", "/usr/lpp/mmfs", "lib")
      .file("/proc/mounts", "fs0 /data gpfs rw 0 0\n");
  site.file("/proc/sys/kernel/yama/ptrace_scope", "2\n");
  CHECK(site.detect()["features"]["rocm"]["version"] == "6.2.0");
  const auto plan = site.plan("5.0.9");
  plan.has({"--with-ofi=/opt/cray/libfabric/1.15.0.0", "--with-tm=/opt/pbs", "--with-lsf=/lsf/10.1",
            "--with-lsf-libdir=/lsf/10.1/linux3.10-x86_64/lib", "--with-rocm=/opt/rocm", "--with-xpmem",
            "--with-gpfs=/usr/lpp/mmfs"});
  plan.sets({{"prte:ras_base_launch_orted_on_hn", "1"}, {"smsc", "^cma"}}).can_build();
}

TEST_CASE("MOFED is known without ofed_info, and community OFED is not MOFED", "[sites]") {
  const auto is_mofed = [](const std::string& program, const std::string& output) {
    return FakeSite().prints(program, output).detect()["features"]["mofed"]["found"] == true;
  };
  CHECK(is_mofed("/usr/bin/ofed_rpm_info", "rdma-core 51mlnx1 1"));
  CHECK(is_mofed("/usr/bin/rpm", "rdma-core-2410mlnx54-1.x86_64"));
  CHECK_FALSE(is_mofed("/usr/bin/rpm", "rdma-core-48.0-1.el9.x86_64\npackage doca-networking is not installed"));
  CHECK_FALSE(is_mofed("/usr/bin/ofed_info", "OFED-4.17-1:"));
}

TEST_CASE("a UCX that cannot drive the card, or that is someone's conda's, is not chosen", "[sites]") {
  FakeSite site;
  site.port("mlx5_0", "mlx5_core", "4: ACTIVE", "InfiniBand").dev("ucx", "1.18").file("/usr/lib64/ucx/libuct_cma.so.0");
  site.plan("5.0.8").finds("fabric-unusable", "error", "ucx-ib");
  site.dev("ucx", "1.14", "/home/conda", "lib")
      .file("/home/conda/conda-meta/history")
      .prints("/home/conda/bin/ucx_info", "# Version 1.14.0");
  site.variable("PATH", "/home/conda/bin:/usr/bin")
      .dev("ucx", "1.17", "/opt/ucx-1.17", "lib")
      .plan("5.0.8")
      .has({"--with-ucx=/opt/ucx-1.17"});
}

TEST_CASE("a login node says that it sees no fabric, and an Ethernet port hides none", "[sites]") {
  FakeSite site;
  site.slurm("slurm 23.02.7", "true").dev("ucx", "1.16").plan("5.0.8").finds("no-fabric-seen", "notice");
  site.port("mlx5_0", "mlx5_core", "4: ACTIVE", "Ethernet").dev("ofi", "1.15", "/opt/cray/libfabric/1.15");
  site.plan("5.0.8").has({"--with-ofi=/opt/cray/libfabric/1.15"});
}

TEST_CASE("a probe that hangs, crashes or babbles is a warning that names it", "[sites]") {
  FakeSite site;
  site.like("inbox").program("/usr/bin/scontrol", "sleep 600").program("/usr/bin/ofed_info", "kill -SEGV $$");
  site.program("/usr/bin/ucx_info", "head -c 20000000 /dev/urandom")
      .port("odd", "mlx5_core", "\xff\xfe", "InfiniBand")
      .port("new", "unheard_of", "4: ACTIVE", "Unknown");
  const auto plan = site.plan("4.1.4");
  plan.finds("probe-timeout", "warning", "scontrol").has({"--with-ucx", "--with-slurm"});
  for (const char* probe : {"ofed_info", "ucx_info", "odd/ports/1/state", "unheard_of"}) {
    plan.finds("probe-failed", "warning", probe);
  }
}

TEST_CASE("init writes a profile that gives the same plan, and overwrites nothing", "[sites]") {
  const auto name = GENERATE(from_range(FakeSite::sample_names()));
  CAPTURE(name);
  FakeSite site;
  site.like(name).profile("");
  const auto before = site.plan("4.1.8").json["cache_key"];
  site.sandbox().ompiup({"init", "--sysroot", site.image().string()}).fails(2, "exists already");
  site.sandbox().ompiup({"init", "site.yaml", "--sysroot", site.image().string()}).succeeds();
  CHECK(site.plan("4.1.8", {"--profile", "site.yaml"}).json["cache_key"] == before);
}

TEST_CASE("Slurm's client without a configuration is no warning, but one that cannot read its own is", "[sites]") {
  FakeSite site;
  CHECK_FALSE(site.like("ethernet").plan("4.1.8").has_finding("probe-failed"));
  site.file("/etc/slurm/slurm.conf", "ClusterName=test\n").plan("4.1.8").finds("probe-failed", "warning", "sinfo");
}

TEST_CASE("the real client without a configuration is installed, not configured", "[sites]") {
  require_root();
  Sandbox box;
  // It must find neither this host's files, nor a controller through DNS.
  box.wrap({"unshare", "--net", "--mount", "sh", "-ec",
            R"(for place in /etc/slurm /run; do [ ! -d $place ] || mount -t tmpfs tmpfs $place; done; exec "$@")",
            "sh"});
  const auto found = box.json({"detect"});
  CHECK_THAT(found["features"]["slurm"]["evidence"].dump(), Contains("installed, not configured"));
  CHECK_THAT(found["findings"].dump(), !Contains("sinfo"));
}

} // namespace
} // namespace ompiup::test
