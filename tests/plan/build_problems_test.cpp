#include "harness/fake_site.hpp"
#include "plan/planner.hpp"

namespace ompiup::test {
namespace {

// A word is sought in the plan's arguments, `NAME = VALUE` parameters, `fix:ID`, `found:ID` and findings' evidence.
struct ProblemCase {
  std::string release;
  Strings present;
  Strings absent;
  Strings flags;
};

std::string plan_digest(const FakeSite::Plan& plan) {
  Strings parts = column(plan.json["configure"], "arg");
  for (const auto& parameter : plan.json["mca"]) {
    parts.push_back(
        fmt::format("{} = {}", parameter["name"].get<std::string>(), parameter["value"].get<std::string>()));
  }
  for (const auto& id : column(plan.json["fixes"], "id")) {
    parts.push_back("fix:" + id);
  }
  for (const auto& finding : plan.json["findings"]) {
    parts.push_back("found:" + finding["id"].get<std::string>());
    if (finding["id"] == "known-problems") {
      parts.push_back(finding.dump());
    }
  }
  return join(parts, "\n") + "\n";
}

void check_problem_cases(const FakeSite& site, const std::vector<ProblemCase>& cases) {
  for (const auto& each : cases) {
    CAPTURE(each.release, each.flags);
    const auto digest = plan_digest(site.plan(each.release, each.flags));
    for (const auto& word : each.present) {
      CHECK_THAT(digest, Contains(word));
    }
    for (const auto& word : each.absent) {
      CHECK_THAT(digest, !Contains(word));
    }
  }
}

TEST_CASE("build problems: a wrong result is cured, or else named", "[plan]") {
  FakeSite site;
  site.dev("ofi", "1.15").dev("ucx", "1.15").dev("ucc").dev("cuda", "", "/usr/local/cuda");
  const Strings ofi{"--with", "ofi"};
  const Strings ucc{"--with", "ucc"};
  const Strings cuda{"--with", "cuda"};
  check_problem_cases(
      site, {{"5.0.2", {"coll = ^han", "write_datasieving = false", "fix:queued-ack", "File_seek"}, {"MPI_Scatter"}},
             {"5.0.3", {}, {"^han"}},
             {"5.0.10", {}, {"found:known-problems", "fix:", "datasieving"}},
             {"4.1.0", {"derived datatypes", "Alltoallw"}, {"Get_accumulate"}},
             {"4.1.4", {"Get_accumulate", "2 GB"}, {"Alltoallw", "with gaps", "queued"}},
             {"3.1.2", {"before it is whole"}, {"datasieving"}},
             {"4.1.1", {"fix:ofi-ssend", "buffered sends"}, {"swallow"}, ofi},
             {"4.0.6", {}, {"fix:ofi-ssend", "swallow"}, ofi},
             {"3.1.6", {"fix:pmix-spawn"}},
             {"4.0.5", {"fix:osc-rdma-peers"}, {"fix:pmix-spawn"}},
             {"4.1.1", {}, {"fix:osc-rdma-peers"}},
             {"5.0.7", {"MPI_IN_PLACE", "found:ucc-unused"}, {"coll_ucc_enable ="}, ucc},
             {"5.0.8", {"coll_ucc_enable = 1", "coll_ucc_priority = 100"}, {"MPI_IN_PLACE"}, ucc},
             {"4.1.6", {}, {"smcuda-barrier", "on Arm"}, cuda}});
  site.file("/proc/cpuinfo", "processor\t: 0\nCPU implementer\t: 0x41\n");
  check_problem_cases(site, {{"4.1.6", {"fix:smcuda-barrier"}, {"on Arm"}, cuda},
                             {"5.0.2", {"fix:smcuda-barrier"}, {"on Arm"}, cuda},
                             {"1.10.7", {"on Arm"}, {"fix:"}, cuda},
                             {"4.1.7", {}, {"smcuda-barrier"}, cuda}});
}

TEST_CASE("build problems: GPU toolkits", "[plan]") {
  FakeSite site;
  site.dev("cuda", "", "/usr", "lib/x86_64-linux-gnu/stubs").dev("rocm", "", "/usr", "lib/x86_64-linux-gnu");
  const Strings cuda{"--with", "cuda"};
  const Strings rocm{"--with", "rocm"};
  check_problem_cases(
      site, {{"4.1.8", {"--with-cuda=/usr\n"}, {"cuda-libdir"}, cuda},
             {"5.0.7", {"--with-cuda=/usr\n--with-cuda-libdir=/usr/lib/x86_64-linux-gnu/stubs"}, {"nvml"}, cuda},
             {"5.0.0", {"-L/usr/lib/x86_64-linux-gnu/stubs"}, {}, cuda},
             {"5.0.7", {"--with-rocm=/usr\nwith_rocm_libdir=/usr/lib/x86_64", "fix:rocm-header"}, {"doubtful"}, rocm},
             {"5.0.1", {"--enable-mca-dso=accelerator-rocm\n"}, {}, rocm},
             {"5.0.7", {"--disable-cuda\n--disable-nvml"}, {"romio-flags"}},
             {"5.0.6", {"romio-flags=ac_cv_lib_cudart_cudaStreamSynchronize=no\n"}}});
  site.file("/usr/include/cuda.h").file("/usr/.info/version", "6.2.0\n").dev("ze");
  site.dev("ucx", "1.15").file("/usr/lib64/ucx/libuct_cuda.so.0");
  check_problem_cases(site, {{"4.1.7", {"found:configure-missing-library"}, {}, cuda},
                             {"5.0.0", {"found:configure-missing-library"}, {}, rocm},
                             {"5.0.6", {"Synchronize=no ac_cv_lib_ze_loader_zeInit=no\n"}},
                             {"5.0.9", {"found:ucx-without-gpu"}, {}, {"--with", "ucx", "--with", "rocm"}},
                             {"5.0.9", {}, {"found:ucx-without-gpu"}, {"--with", "ucx", "--with", "cuda"}}});
}

TEST_CASE("a compiler with a sysroot of its own gets no library from /usr unless that is asked for", "[plan]") {
  FakeSite site;
  site.dev("ucx", "1.15").dev("ofi", "1.15", "/opt/libfabric").profile("fabric: infiniband");
  check_problem_cases(site, {{"5.0.7", {"--with-ucx\n"}, {"silence_warning"}}});
  Sandbox box;
  put(box / "cc", fmt::format("#!/bin/sh\nC_INCLUDE_PATH= exec gcc --sysroot={} \"$@\"\n", box / "sysroot"));
  const auto cc = (box / "cc").string();
  check_problem_cases(site, {{"4.1.8", {"-Wl,-rpath-link,@{libdir}", "-Wl,--allow-shlib-undefined"}, {}, {"--cc", cc}},
                             {"4.1.8", {}, {"rpath-link", "allow-shlib-undefined"}}});
  site.plan("5.0.7", {"--cc", cc}).finds("fabric-fallback", "warning", "sysroot of its own");
  check_problem_cases(site, {{"5.0.7", {"--without-ucx\n", "pcompress_base_silence_warning = 1"}, {}, {"--cc", cc}},
                             {"5.0.7", {"--with-ucx\n", "found:doubtful-ucx"}, {}, {"--cc", cc, "--with", "ucx"}},
                             {"5.0.7", {"--with-ofi=/opt/libfabric\n"}, {"doubtful"}, {"--cc", cc, "--with", "ofi"}}});
}

TEST_CASE("build problems: file systems and LSF", "[plan]") {
  FakeSite site;
  check_problem_cases(site, {{"1.10.7", {}, {"lustre"}}, {"2.1.1", {"--without-lustre", "--without-lsf"}}});
  site.dev("ucx", "1.15").dev("lustre").dev("lsf").dev("gpfs").dev("cuda", "", "/usr/local/cuda");
  const Strings lustre{"--with", "lustre"};
  check_problem_cases(
      site,
      {{"2.1.1", {"--enable-mca-no-build=ess-lsf,plm-lsf,ras-lsf,fs-lustre\n"}, {"-without-lustre", "-without-lsf"}},
       {"3.1.3", {"--without-lustre", "--without-lsf"}, {"no-build"}},
       {"2.1.1", {"--with-lustre=/usr\n", "fix:lustre-mount-header"}, {}, lustre},
       {"4.1.1", {"--with-lustre\n"}, {"fix:lustre", "mca-dso"}, lustre},
       {"1.10.7", {"found:configure-missing-library"}, {}, lustre},
       {"4.1.8", {"fix:gpfs-reserved-field"}, {}, {"--with", "gpfs"}},
       {"5.0.9", {"rcache-rgpusm,common-ucx,pml-ucx,"}, {}, {"--with", "ucx"}},
       {"5.0.9", {}, {"mca-dso"}, {"--with", "ucx", "--", "--disable-dlopen"}},
       {"5.0.9",
        {"=accelerator-cuda,accelerator-rocm,btl-smcuda,rcache-gpusm,rcache-rgpusm,fs-gpfs,fs-lustre\n"},
        {"fix:gpfs", "rgpusm\n"},
        {"--with", "gpfs", "--with", "cuda"}}});
}

TEST_CASE("build problems: networks", "[plan]") {
  FakeSite site;
  const Strings ucx{"--with", "ucx"};
  site.dev("ucx", "1.6");
  check_problem_cases(site, {{"4.0.1", {"no-build=btl-uct"}, {}, ucx}, {"4.0.2", {}, {"no-build"}, ucx}});
  site.dev("ucx", "1.9").file("/usr/include/ucp/api/ucp.h");
  check_problem_cases(site, {{"4.1.6", {"--enable-oshmem"}, {"single-thread"}, ucx},
                             {"4.1.7", {"--disable-oshmem"}, {}, ucx},
                             {"5.0.7", {"--disable-oshmem"}, {}, ucx}});
  site.prints("/usr/bin/ucx_info", "# UCT version=1.9.0\n# configured with: --prefix=/usr");
  check_problem_cases(site, {{"4.1.6", {"found:ucx-single-thread"}, {}, ucx}, {"4.1.6", {}, {"single-thread"}}});
  site.prints("/usr/bin/ucx_info", "# UCT version=1.9.0\n# configured with: --enable-mt");
  check_problem_cases(site, {{"4.1.6", {}, {"single-thread"}, ucx}});

  site.file("/proc/net/if_inet6", "20010db8000000000000000000000001 02 40 00 80 eth0\n").interfaces({"docker0"});
  site.file("/proc/net/route", "Iface\tDestination\ndocker0\t000011AC\n");
  check_problem_cases(site, {{"5.0.7", {"--enable-ipv6"}, {"found:ipv6"}}, {"5.0.5", {"found:ipv6-only"}}});
  site.file("/proc/net/route", "Iface\tDestination\neth0\t00000000\n");
  check_problem_cases(site, {{"5.0.7", {}, {"ipv6"}}});
}

TEST_CASE("build problems: openib over Ethernet", "[plan]") {
  FakeSite site;
  site.dev("verbs").profile("fabric: roce");
  check_problem_cases(site, {{"3.1.6", {"btl_openib_receive_queues = P,", "-Wl,-z,nodelete"}},
                             {"2.1.6", {"btl_openib_receive_queues = P,"}, {"nodelete"}}});
  site.profile("fabric: infiniband");
  check_problem_cases(site, {{"3.1.6", {"--with-verbs"}, {"receive_queues", "nodelete"}}});
}

TEST_CASE("build problems: launching", "[plan]") {
  FakeSite site;
  check_problem_cases(site, {{"5.0.7", {}, {"prte_h", "pcompress"}}});
  site.dev("hwloc", "2.9.0").dev("libevent").dev("prrte", "4.0.0").dev("pmix", "6.1.0").file("/usr/include/stdio.h");
  const Strings pmix{"--with", "pmix"};
  const std::string refused = "found:configure-missing-library";
  check_problem_cases(site, {{"5.0.7", {"ac_cv_header_prte_h=no", "pcompress_base_silence_warning = 1"}},
                             {"5.0.8", {}, {"prte_h"}},
                             {"5.0.10", {refused}, {}, pmix},
                             {"5.0.10", {"--with-pmix=external"}, {refused}, {"--with", "prrte"}}});
  site.dev("pmix", "4.2.5");
  check_problem_cases(site, {{"5.0.3", {"found:doubtful-pmix"}, {}, pmix}, {"4.0.0", {refused}, {}, pmix}});
  site.dev("pmix", "4.2.8").file("/usr/include/zlib.h");
  check_problem_cases(site, {{"5.0.3", {}, {"doubtful"}, pmix}, {"5.0.7", {}, {"pcompress"}}});

  FakeSite slurm;
  slurm
      .slurm("slurm 24.05.1",
             R"(printf "MPI plugin types are...\n\tpmix\nspecific pmix plugin versions available: pmix_v5\n")")
      .dev("hwloc", "2.9.0")
      .dev("libevent")
      .dev("pmix", "5.0.3");
  check_problem_cases(slurm, {{"5.0.7", {"--with-prrte=internal\n--with-pmix=external"}}});
  slurm.dev("prrte", "3.0.6");
  check_problem_cases(slurm, {{"5.0.7", {"--with-prrte=external\n--with-pmix=external"}}});

  FakeSite new_slurm;
  new_slurm.slurm(
      "slurm 23.11.10",
      R"(printf "MPI plugin types are...\n\tpmi2\n\tpmix\nspecific pmix plugin versions available: pmix_v4\n")");
  CHECK_THAT(new_slurm.plan("3.0.6").finds("no-pmi", "warning").json.dump(), !Contains("SLURM_MPI_TYPE"));
  CHECK_THAT(new_slurm.plan("4.0.7").json.dump(), Contains("SLURM_MPI_TYPE"));
  new_slurm.dev("pmi");
  check_problem_cases(new_slurm, {{"2.1.6", {"--with-pmi\n"}, {"found:no-pmi"}}, {"4.0.7", {"--without-pmi\n"}}});

  FakeSite cluster;
  cluster.like("opa").file("/sys/fs/cgroup/cgroup.controllers").dev("hwloc", "2.9.0");
  check_problem_cases(cluster, {{"4.1.8", {"hwloc_base_binding_policy = none", "found:cgroup-binding"}},
                                {"4.1.8", {}, {"binding"}, {"--with", "hwloc"}},
                                {"3.1.2", {"found:static-pmi"}, {}, {"--", "--enable-static"}},
                                {"3.1.2", {}, {"static-pmi"}}});
}

TEST_CASE("from 6.0 the launcher's own settings go to the file that is read in time", "[plan]") {
  const FakeSite site;
  const auto file_for = [&](const std::string& release, const std::string& name) {
    const auto parameters = site.plan(release, {"--mca", name + "=1"}).json["mca"];
    const auto names = column(parameters, "name");
    return column(parameters, "file").at(static_cast<std::size_t>(std::ranges::find(names, name) - names.begin()));
  };
  CHECK_THAT(file_for("5.0.7", "prte_if_exclude"), Contains("prte-mca-params.conf"));
  CHECK_THAT(file_for("nightly:v6.0.x", "prte_if_exclude"), Contains("pmix-mca-params.conf"));
  CHECK_THAT(file_for("nightly:v6.0.x", "plm_base_verbose"), Contains("prte-mca-params.conf"));
}

TEST_CASE("build problems: compilers", "[plan]") {
  const auto [banner, expected] = GENERATE(table<std::string, ProblemCase>({
      {"gcc (GCC) 16.1.0", {"5.0.10", {"fix:forced-inline"}, {"found:compiler-mismatch"}}},
      {"gcc (GCC) 15.1.0", {"5.0.10", {}, {"fix:"}}},
      {"nvc 24.9-0", {"5.0.7", {"-U__HLE__", "--disable-alt-short-float"}}},
      {"nvc 20.11-0", {"4.1.8", {"-O1"}}},
      {"nvc 23.1-0", {"4.1.8", {"found:nvidia-exceptions"}, {"-O1"}, {"--", "--enable-cxx-exceptions"}}},
      {"icc (ICC) 2021.7.0 20220726", {"4.1.8", {"CPPFLAGS=-diag-disable=10441"}}},
  }));
  FakeSite site;
  check_problem_cases(site.compiler(banner), {expected});
}

TEST_CASE("build problems: Fortran compilers", "[plan]") {
  FakeSite site;
  site.prints("/nvfortran", "nvfortran 23.1-0").prints("/flang", "flang-new version 18.1.0");
  const Strings nvidia{"--fc", (site.image() / "nvfortran").string()};
  const Strings flang{"--fc", (site.image() / "flang").string()};
  check_problem_cases(site, {{"4.1.6", {"FCFLAGS=-fPIC", "fix:fortran-array-size"}, {}, nvidia},
                             {"4.1.7", {"fix:fortran-get-status"}, {"-fPIC", "fortran-array-size"}, nvidia},
                             {"5.0.7", {"found:old-flang", "fix:fortran-long-string"}, {}, flang},
                             {"5.0.7", {}, {"fix:fortran", "Fortran buffer"}, {"--fc", "none"}}});
}

TEST_CASE("build problems: 6.0 and later, and installs from before revision 2", "[plan]") {
  FakeSite fake;
  fake.dev("ze").dev("pals", "", "/opt/cray/pals/default", "lib").dev("pbs", "", "/opt/pbs", "lib");
  const auto site = fake.probe();
  profile::Profile profile;
  profile.features["pbs"].mode = profile::FeatureRequest::Mode::on;
  const auto arguments = [&](const Version& version, int revision) {
    const auto plan = plan::make_plan({.version = version, .prefix = "/opt/x", .revision = revision},
                                      {.recipes = shipped_recipes(), .profile = profile, .site = site});
    return join(plan.build.configure_arguments(), " ");
  };
  CHECK_THAT(arguments({6, 0, 0}, 2), Contains("--with-tm=/opt/pbs") && Contains("--with-ze=/usr with_ze_libdir=") &&
                                          Contains("--with-pals with_libpals=/opt/cray/pals/default"));
  CHECK_THAT(arguments({6, 1, 0}, 2), Contains("--with-pbs=/opt/pbs") && !Contains("-tm"));
  CHECK_THAT(arguments({6, 1, 0}, 1), Contains("--with-tm=/opt/pbs") && !Contains("-ze") && !Contains("pals"));
  CHECK_THAT(arguments({1, 10, 7}, 1), Contains("--without-lustre"));
  CHECK_THAT(arguments({5, 0, 6}, 1), !Contains("nvml") && !Contains("romio"));
}

} // namespace
} // namespace ompiup::test
