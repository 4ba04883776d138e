#include "harness/sandbox.hpp"

namespace ompiup::test {
namespace {

TEST_CASE("the entry for Spack names the prefix and the variants of the build", "[transfer]") {
  const Sandbox box;
  box.profile("checks: {skip: all}");
  box.install({"--with", "ucx=" + box.fake_ucx().string(), "--fc", "none"});
  box.ompiup({"export", "4.1", "--as", "spack", "-o", "."}).succeeds();
  CHECK(box.shell("python3 -c 'import yaml; p = yaml.safe_load(open(\"packages.yaml\"))[\"packages\"]; "
                  "print(p[\"mpi\"][\"require\"], p[\"openmpi\"][\"buildable\"], "
                  "*p[\"openmpi\"][\"externals\"][0].values(), sep=\"\\n\")'")
            .succeeds()
            .out ==
        fmt::format("openmpi@=4.1.4\nFalse\nopenmpi@=4.1.4 ~cuda ~lustre ~gpfs ~openshmem ~memchecker +internal-pmix "
                    "+internal-hwloc +internal-libevent fabrics=ucx schedulers=none\n{}\n",
                    box.root() / "4.1.4"));
  CHECK_THAT(box.ompiup({"export", "4.1.4", "--as", "spack"}).out, Contains("add ~fortran"));
  put(box / "packages.yaml", "the site's own");
  box.ompiup({"export", "4.1.4", "--as", "spack", "-o", "."}).fails(2, "holds something else");
}

TEST_CASE("the entry for EasyBuild has the name that eb looks for, and loads the install's module", "[transfer]") {
  const Sandbox box;
  box.profile("checks: {skip: all}");
  box.install({"--debug"});
  box.ompiup({"export", "4.1.4-debug", "--as", "easybuild", "-o", "."}).succeeds();
  CHECK(box.shell("python3 -c 'SYSTEM = EXTERNAL_MODULE = 0; exec(open(\"OpenMPI-4.1.4-ompiup-debug.eb\").read()); "
                  "print(version + versionsuffix, dependencies[0][0], modextravars[\"EBROOTOPENMPI\"])'")
            .succeeds()
            .out == fmt::format("4.1.4-ompiup-debug openmpi/4.1.4-debug {}\n", box.root() / "4.1.4-debug"));
  box.profile("checks: {skip: all}\nmodules: {format: none}");
  box.install();
  box.ompiup({"export", "4.1.4", "--as", "easybuild"}).fails(2, "has no module");
}

} // namespace
} // namespace ompiup::test
