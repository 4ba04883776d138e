#include "harness/cluster.hpp"
#include "real/real_site.hpp"

namespace ompiup::test {
namespace {

TEST_CASE("a real site is built through Slurm from one profile, and passes across nodes", "[real][slow][site]") {
  require_root();
  const auto place = build_directory() / "real-site";
  os::remove_tree(place);
  Sandbox box(place);
  box.use_host();
  box.environment().set("TMPDIR", "/tmp");
  for (const char* name : {"http_proxy", "https_proxy", "no_proxy"}) {
    box.environment().set(name, os::Environment::current().get(name));
  }
  for (const auto& [cc, cxx] : {std::pair{"gcc", "g++"}, {"clang", "clang++"}}) {
    put(box / "core" / cc / "1",
        fmt::format("#%Module\nfamily compiler\nsetenv CC {}\nsetenv CXX {}\nprepend-path MODULEPATH {}\n", cc, cxx,
                    box.root() / "modulefiles" / cc));
  }
  box.environment().set("MODULEPATH", (box / "core").string());
  box.profile(R"(fabric: tcp
toolchains: {gcc: {load_modules: gcc}, clang: {load_modules: clang}}
modules: {path: "{toolchain}/openmpi/{version}"}
features: {cuda: no, oshmem: no}
checks: {nodes: 2}
installs:
  - {spec: 5.0.7, toolchain: gcc, features: {ucx: {build: 1.13.1}}}
  - {spec: 4.1.4, toolchain: [gcc, clang]}
)");
  box.ompiup({"fetch", "--to", "mirror", "--cache", "elsewhere"}).succeeds();

  // The cluster's network leads nowhere.
  const Cluster cluster(box);
  const Strings sync{"sync", "--on", "slurm", "--locked", "--offline", "--mirror", "mirror"};
  CHECK(column(box.json(sync)["installs"], "outcome") == Strings(3, "built"));
  CHECK(column(box.json(sync)["installs"], "outcome") == Strings(3, "unchanged"));
  put(box / "hosts", "eng-ipc1\neng-ipc2\n");
  for (const std::string name : {"5.0.7-gcc", "4.1.4-gcc", "4.1.4-clang"}) {
    CAPTURE(name);
    auto checks = statuses(box.json({"verify", name, "--nodes", "2"}));
    CHECK(checks["mpirun-shared-memory"] == "pass");
    CHECK(checks["srun-pmix-ring"] == "pass");
    CHECK(checks["srun-pmix-shared-memory"] == (name == "5.0.7-gcc" ? "skip" : "pass"));
    CHECK(statuses(box.json({"verify", name, "--hostfile", "hosts"}))["mpirun-ring"] == "pass");
  }
  const auto swapped = cluster.shell(
      "login", fmt::format("{}module load gcc openmpi/4.1.4; module swap gcc clang; mpicc --showme:command\n"
                           "mpicc {}/tests/programs/ring.c -o ring && srun -N2 -n4 ./ring",
                           module_system("lmod"), source_directory()));
  CHECK(swapped.succeeds().out == "/usr/bin/clang\nring of 4\n");
  CHECK_THAT(box.shell("ldd root/5.0.7-gcc/lib/libmpi.so").out, Contains("/.libraries/ucx-1.13.1-"));
}

TEST_CASE("real 5.0.7 runs across nodes on libraries that ompiup built, also after gc and a move", "[real][slow]") {
  require_root();
  const auto place = build_directory() / "real-libraries";
  os::remove_tree(place);
  RealSite site(place);
  auto& box = site.box;
  box.profile("fabric: tcp\nfeatures: {libevent: build, hwloc: build, pmix: build, ofi: build, cuda: no}");
  box.ompiup({"install", "5.0.7"}).succeeds();
  CHECK(box.json({"install", "5.0.7"})["installs"][0]["outcome"] == "unchanged");
  box.ompiup({"gc"}).succeeds();
  box.ompiup({"export", "5.0.7", "-o", "mpi.tar.zst"}).succeeds();

  const Cluster cluster(box);
  CHECK_THAT(box.ompiup({"verify", "5.0.7", "--nodes", "2"}).succeeds().out,
             Contains("they loaded only the built libfabric, PMIx, hwloc, libevent"));
  fs::rename(box.root(), box / "away");
  const auto far_away = (box / std::string(150, 'x')).string();
  box.ompiup({"import", "mpi.tar.zst", "--root", far_away}).succeeds();
  CHECK(statuses(box.json({"verify", "5.0.7", "--nodes", "2", "--root", far_away}))["mpirun-ring"] == "pass");
}

} // namespace
} // namespace ompiup::test
