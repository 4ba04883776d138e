#include "harness/fake_site.hpp"

namespace ompiup::test {
namespace {

const std::string k_up = "4: ACTIVE";
const std::string k_down = "1: DOWN";
const fs::path k_multiarch = "lib/x86_64-linux-gnu";

std::string new_listing(const std::string& pmix) {
  return pmix.empty()
             ? R"(printf 'MPI plugin types are...\n\tnone\n\tcray_shasta\n\tpmi2\n')"
             : fmt::format(
                   R"(printf 'MPI plugin types are...\n\tnone\n\tpmi2\n\tpmix\nspecific pmix plugin versions available: {}\n')",
                   pmix);
}

void mofed4(FakeSite& site) {
  site.port("mlx4_0", "mlx4_core", k_up, "InfiniBand")
      .port("mlx4_0", "mlx4_core", k_down, "InfiniBand", 2)
      .interfaces({"eth0", "ib0"});
  site.prints("/usr/bin/ofed_info", "MLNX_OFED_LINUX-4.9-2.2.4.0:")
      .prints("/usr/bin/ucx_info", "# UCT version=1.8.0 revision c30b7da\n# configured with: --prefix=/usr");
  site.dev("verbs").dev("ucx", "1.8").dev("pmi").dev("knem", "", "/opt/knem-1.1.3.90mlnx1").file("/dev/knem");
  site.slurm("slurm 19.05.8", R"(printf 'srun: MPI types are...\nsrun: none\nsrun: openmpi\nsrun: pmi2\n' >&2)")
      .variable("MODULE_VERSION", "3.2.10");
}

void doca(FakeSite& site) {
  site.port("mlx5_0", "mlx5_core", k_up, "InfiniBand")
      .port("mlx5_1", "mlx5_core", k_up, "InfiniBand")
      .port("mlx5_2", "mlx5_core", k_down, "Ethernet");
  site.prints("/usr/bin/ofed_info", "OFED-internal-24.10-1.1.4:")
      .dev("verbs")
      .dev("ucx", "1.18")
      .file("/usr/lib64/ucx/libuct_ib.so.0");
  site.dev("hwloc")
      .dev("libevent")
      .dev("pmix", "4.2.9", "/opt/pmix/4.2.9", "lib")
      .dev("ucx", "1.17", "/opt/hpcx/ucx", "lib");
  site.prints("/opt/hpcx/ucx/bin/ucx_info", "# Library version: 1.17.0\n# Library path: /opt/hpcx/ucx/lib/libucs.so.0");
  site.variable("OPAL_PREFIX", "/opt/hpcx/ompi")
      .variable("PMIX_INSTALL_PREFIX", "/opt/hpcx/ompi")
      .variable("HPCX_UCX_DIR", "/opt/hpcx/ucx");
  site.variable("PATH", "/opt/hpcx/ucx/bin:/opt/hpcx/ompi/bin:/usr/bin:/bin").variable("LMOD_VERSION", "8.7");
  site.dev("cuda", "", "/usr/local/cuda", "lib64/stubs")
      .file("/proc/driver/nvidia/version", "NVRM version: 580.105.08");
  site.slurm("slurm 23.11.10", new_listing("pmix_v4"), "pmix").profile("features: {pmix: /opt/pmix/4.2.9}");
}

void inbox(FakeSite& site) {
  site.port("ibp59s0", "mlx5_core", k_up, "InfiniBand").port("irdma0", "i40e", k_down, "Ethernet");
  site.prints("/usr/bin/ucx_info", "# Version 1.13.1\n# Git branch '', revision 09f27c0")
      .dev("ucx", "1.13", "/usr", k_multiarch);
  for (const char* feature : {"verbs", "hwloc", "libevent", "ofi"}) {
    site.dev(feature, "", "/usr", k_multiarch);
  }
  site.file("/usr" / k_multiarch / "libpsm_infinipath.so.1")
      .file("/usr" / k_multiarch / "libpsm2.so.2")
      .file("/usr" / k_multiarch / "libibverbs.so.1");
  site.dev("pmix", "4.2.2", "/usr" / k_multiarch / "pmix2", "lib").slurm("slurm-wlm 22.05.8", new_listing("pmix_v4"));
  site.prints("/usr/bin/scontrol",
              "MpiDefault              = none\nNodeName=n01\n   NodeAddr=10.4.0.11 NodeHostName=host01");
}

void opa(FakeSite& site) {
  site.port("hfi1_0", "hfi1", k_up, "InfiniBand")
      .file("/dev/hfi1_0")
      .file("/usr/lib64/psm2-compat/libpsm_infinipath.so.1");
  site.dev("psm2").dev("ofi").dev("verbs").dev("ucx", "1.15").dev("pmi").dev("lustre");
  site.file("/proc/mounts", "10.0.2.15@tcp:/lustre /mnt/my\\040data lustre rw,flock 0 0\n")
      .slurm("slurm 22.05.11", new_listing(""));
}

void legacy(FakeSite& site) {
  site.port("qib0", "ib_qib", k_up, "InfiniBand")
      .port("cxgb4_0", "cxgb4", k_down, "Ethernet")
      .port("cxgb4_0", "cxgb4", k_down, "Ethernet", 2);
  site.dev("psm")
      .dev("verbs")
      .file("/usr/lib64/libpsm2.so.2")
      .file("/usr/lib64/libucp.so.0")
      .prints("/usr/bin/ucx_info", "# UCT version=1.5.2 revision");
  site.variable("SGE_ROOT", "/opt/sge").prints("/usr/bin/qstat", "SGE 8.1.9\nusage: qstat [options]");
}

void efa(FakeSite& site) {
  site.port("rdmap0s31", "efa", k_up, "Unknown").dev("ofi", "1.22", "/opt/amazon/efa").dev("ofi", "1.11").dev("verbs");
  site.prints("/opt/amazon/efa/bin/fi_info", "fi_info: 1.22.0amzn5.0\nlibfabric: 1.22.0amzn5.0\nlibfabric api: 1.22");
  site.slurm("slurm 23.11.10", new_listing("pmix_v5"), "none", "/opt/slurm/bin")
      .dev("pmix", "5.0.3", "/opt/pmix", "lib")
      .dev("hwloc")
      .dev("libevent");
}

void roce(FakeSite& site) {
  site.port("mlx5_bond_0", "mlx5_core", k_up, "Ethernet")
      .interfaces({"bond0"})
      .memlock("8388608")
      .prints("/usr/bin/ofed_info", "MLNX_OFED_LINUX-23.10-1.1.9.0:");
  site.prints("/usr/bin/ucx_info", "# Library version: 1.16.0\n# Library path: /lib/libucs.so.0")
      .dev("ucx", "1.16", "/usr", "lib");
  site.dev("verbs").dev("hwloc").dev("libevent").dev("pmix", "4.1.2", "/usr" / k_multiarch / "pmix2", "lib");
  site.slurm("slurm-wlm 21.08.5",
             R"(printf 'srun: MPI types are...\nsrun: none\nsrun: pmi2\nsrun: pmix\nsrun: pmix_v4\n' >&2)");
}

void ethernet(FakeSite& site) {
  site.interfaces({"lo", "eno1", "docker0", "br-3f2a9c1d7e55", "veth12ab34c", "virbr0"})
      .dev("ucx", "1.16")
      .dev("ofi")
      .dev("verbs")
      .file("/usr/lib64/libpsm2.so.2");
  for (const std::string name : {"sinfo", "srun", "scontrol"}) {
    site.program("/usr/bin/" + name, "echo 'fatal: Could not establish a configuration source' >&2; exit 1");
  }
}

void login(FakeSite& site) {
  site.interfaces({"ens192"})
      .memlock("65536")
      .prints("/usr/bin/ofed_info", "MLNX_OFED_LINUX-5.8-1.1.2.1:")
      .dev("verbs")
      .dev("ucx", "1.14");
  site.slurm("slurm 23.02.7", new_listing("pmix_v3"))
      .dev("pmix", "3.2.3")
      .dev("hwloc")
      .dev("libevent")
      .profile("fabric: infiniband");
}

void laptop(FakeSite& site) {
  site.interfaces({"lo", "wlp0s20f3", "tun0"})
      .memlock("8388608")
      .file("/proc/sys/kernel/yama/ptrace_scope", "1\n")
      .file("/usr/lib64/libhwloc.so.15");
  site.sandbox().shell("mkdir bin && ln -s /usr/bin/gcc /usr/bin/g++ bin").succeeds();
  site.variable("PATH", (site.sandbox() / "bin").string());
}

struct Sample {
  std::string_view name;
  void (*build)(FakeSite&);
};

constexpr std::array<Sample, 10> k_samples{{{"mofed4", mofed4},
                                            {"doca", doca},
                                            {"inbox", inbox},
                                            {"opa", opa},
                                            {"legacy", legacy},
                                            {"efa", efa},
                                            {"roce", roce},
                                            {"ethernet", ethernet},
                                            {"login", login},
                                            {"laptop", laptop}}};

} // namespace

FakeSite& FakeSite::like(const std::string& name) {
  find_named(k_samples, name)->build(*this);
  return *this;
}

Strings FakeSite::sample_names() { return names_of(k_samples); }

} // namespace ompiup::test
