#include "harness/crowd.hpp"
#include "harness/fake_site.hpp"
#include "os/elf.hpp"
#include "real/real_site.hpp"
#include "tree/tree_info.hpp"

namespace ompiup::test {
namespace {

// It is built over a live tree that holds a libhwloc, by a linker that defaults to DT_RPATH: the two traps of staging.
TEST_CASE("real 4.1.4 is installed over a tree that was built by hand", "[real][setup]") {
  os::remove_tree(SharedInstall::place());
  const SharedInstall site;
  const auto& box = site.box;
  box.build_by_hand("4.0.3", site.prefix);
  box.shell("gcc -shared -x c /dev/null -Wl,-soname,libhwloc.so.5 -o root/4.1.4/lib/libhwloc.so.5 && ln -s "
            "libhwloc.so.5 root/4.1.4/lib/libhwloc.so")
      .succeeds();
  // Without root the tests' packages come from conda-forge, and bring none of these libraries.
  const bool has_libraries = tools_directory() == "/usr/bin";
  box.profile(fmt::format("features: {{{}cuda: no}}\ncompiler: {{ldflags: '-Wl,--disable-new-dtags'}}\n",
                          has_libraries ? "ucx: yes, psm2: yes, slurm: yes, pmix: external, " : ""));
  box.ompiup({"install", "4.1.4", "--prefix", site.prefix.string()})
      .fails(0, "Debian's repack")
      .fails(0, "20 checks passed");
  const auto plugin =
      os::read_linkage(site.prefix / "lib/openmpi" / (has_libraries ? "mca_pml_ucx.so" : "mca_pml_ob1.so"))
          .value_or(os::Linkage{});
  CHECK(contains(plugin.needed, has_libraries ? "libucp.so.0" : "libc.so.6"));
  CHECK_FALSE(contains(plugin.needed, "libhwloc.so.5"));
  CHECK(plugin.rpath.empty());
}

TEST_CASE_METHOD(SharedInstall, "real 4.1.4 runs through both module systems, and is not built twice", "[real]") {
  check_ring_through_modules("4.1.4");
  check_all_passed("4.1.4");
  CHECK(box.json({"install", "4.1.4", "--replace"})["installs"][0]["outcome"] != "built");
  CHECK(box.json({"purge", prefix.string()})["stale"].empty());
}

TEST_CASE_METHOD(SharedInstall, "a CMake project still builds and runs after a reinstall", "[real]") {
  put(box / "project/CMakeLists.txt",
      fmt::format("cmake_minimum_required(VERSION 3.16)\nproject(ring C)\nfind_package(MPI REQUIRED)\n"
                  "add_executable(ring {}/tests/programs/ring.c)\ntarget_link_libraries(ring MPI::MPI_C)\n",
                  source_directory()));
  const auto run = fmt::format("{}/bin/mpirun {} -np 2 project/out/ring", prefix, k_any_host);
  box.shell("rm -rf project/out; $OMPIUP run 4.1.4 -- cmake -S project -B project/out && cmake --build project/out")
      .succeeds();
  const auto first = box.json({"show", "4.1.4"})["generation"].dump();
  box.ompiup({"install", "4.1.4", "--replace", "--mca", "mpi_yield_when_idle=1"}).succeeds();
  put(box / "tidy.yaml", "keep: 0");
  box.ompiup({"gc", "--profile", "tidy.yaml"}).succeeds();
  CHECK_FALSE(os::is_present(box.root() / ".store/4.1.4" / first));
  CHECK(box.shell(run).out == "ring of 2\n");
  CHECK(box.shell("cmake --build project/out --clean-first >/dev/null && " + run).out == "ring of 2\n");
}

TEST_CASE_METHOD(SharedInstall, "sixteen commands at once never disturb a real job", "[real]") {
  // A rollback must not reach the toy that was adopted, which is another build.
  box.ompiup({"install", "4.1.4", "--replace", "--mca", "mpi_yield_when_idle=true"}).succeeds();
  run_crowd(box, "4.1.4", install, 2, k_any_host);
}

TEST_CASE("real 5.0.7 is installed as a debug build, with its launcher's defaults", "[real][slow]") {
  const RealSite site;
  site.box.profile("features: {ucx: yes, psm2: yes}\nmca: {rmaps_base_oversubscribe: 1, oob_tcp_if_exclude: docker0, "
                   "btl_vader_single_copy_mechanism: none}");
  site.box.ompiup({"install", "5.0.7", "--debug"}).fails(0, "20 checks passed");
  site.check_ring_through_modules("5.0.7-debug");
  site.check_all_passed("5.0.7-debug");
  site.box.shell("$OMPIUP run 5.0.7-debug -- mpirun --allow-run-as-root -np $(($(nproc) + 1)) ./ring").succeeds();
  // Now the staged copy is checked beside a live tree that has every bundled library.
  site.box.ompiup({"install", "5.0.7", "--debug", "--mca", "mpi_yield_when_idle=1"}).fails(0, "20 checks passed");
}

TEST_CASE("real 5.0.7 is installed as a nightly snapshot", "[real][slow]") {
  const RealSite site;
  const std::string snapshot = "v5.0.x-202502140241-1a2b3c4";
  site.box
      .shell(fmt::format(
          "mv {0} openmpi-{1} && sed -i 's/^tarball_version=.*/tarball_version={1}/' openmpi-{1}/VERSION && "
          "touch -r openmpi-{1}/configure.ac openmpi-{1}/VERSION && mkdir mirror && echo {1} "
          ">mirror/latest_snapshot.txt && "
          "tar -czf mirror/openmpi-{1}.tar.gz openmpi-{1}",
          site.unpacked("5.0.7"), snapshot))
      .succeeds();
  CHECK(site.box.json({"install", "nightly:v5.0.x", "--mirror", "mirror"})["installs"][0]["version"] == "5.0.7");
  site.check_all_passed("nightly-v5.0.x");
}

TEST_CASE("real 4.1.4 is installed from a git repository, with everything bundled", "[real][slow]") {
  const RealSite site;
  site.box
      .shell(fmt::format("cd {} && rm configure && git init -q -b v4.1.x && git add -f . && "
                         "git -c user.name=test -c user.email=test@localhost commit -qm import",
                         site.unpacked("4.1.4")))
      .succeeds();
  put(site.box / "name.patch", "--- /dev/null\n+++ b/PATCHED\n@@ -0,0 +1 @@\n+yes\n");
  site.box.profile(
      "sources: {git: openmpi-4.1.4}\npatches: name.patch\nfeatures: {pmix: internal}\ncompiler: {cflags: -O0}");
  site.box.ompiup({"install", "git:v4.1.x"}).fails(0, "autogen");
  site.check_all_passed("git-v4.1.x");
}

// OMPIUP_TEST_TREES lists real installs of any releases, such as conda-forge's, separated by colons.
TEST_CASE("real builds of other releases read the parameters that are planned for them", "[real][slow]") {
  const auto trees = os::Environment::current().paths("OMPIUP_TEST_TREES");
  if (trees.empty()) {
    skip("OMPIUP_TEST_TREES is not set");
  }
  FakeSite site;
  site.like("ethernet")
      .file("/proc/sys/kernel/yama/ptrace_scope", "3")
      .dev("cuda", "", "/usr/local/cuda", "lib64/stubs")
      .file("/proc/driver/nvidia/version");
  site.profile("mca: {rmaps_base_oversubscribe: 1, rmaps_base_ranking_policy: slot, plm_rsh_agent: ssh, "
               "orte_tmpdir_base: /tmp, btl: 'self,sm,tcp',\n"
               "  mca_component_show_load_errors: 0}");
  for (const auto& tree : trees) {
    const auto info = tree::query_tree(tree, os::Environment::current(), std::chrono::seconds(60));
    const auto plan = site.plan(info.property("ompi:version:full"));
    CHECK(plan.json["mca"].size() >= 9);
    for (const auto& parameter : plan.json["mca"]) {
      CAPTURE(tree, parameter);
      const auto& known = parameter["file"] == "prte-mca-params.conf" ? info.launcher_parameters : info.parameters;
      CHECK(known.contains(parameter["name"]));
    }
    for (const auto& component : info.components) {
      CAPTURE(tree, component);
      const auto& table = shipped_recipes().components;
      CHECK((!table.lists_framework(split(component, "/").front()) ||
             (table.lists(component) && !table.absent_from(component, info.version().value_or(Version())))));
    }
  }
}

} // namespace
} // namespace ompiup::test
