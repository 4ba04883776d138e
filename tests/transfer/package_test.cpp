#include "harness/sandbox.hpp"

namespace ompiup::test {
namespace {

// Two toys, each as a package for the prefix `opt/NAME` of the sandbox. The package managers get a database there too.
struct Packaged {
  Sandbox box;

  Strings export_both(const std::string& kind) const {
    if (!os::is_program(system_program(kind == "deb" ? "dpkg-shlibdeps" : "rpmbuild"))) {
      skip("it needs the tools that make a ." + kind);
    }
    box.profile("checks: {skip: all}");
    Strings files;
    for (const std::string name : {"4.1.4", "5.0.8rc1"}) {
      box.ompiup({"install", box.toy(name)}).succeeds();
      files.push_back(
          box.json({"export", name, "--as", kind, "--prefix", "opt/" + name, "--module-dir", "modules"})["file"]);
    }
    fs::rename(box.root(), box / "away");
    return files;
  }

  void check_both_run() const {
    for (const auto& [name, system] : {std::pair{"4.1.4", "lmod"}, {"5.0.8rc1", "tcl"}}) {
      const auto script = fmt::format("{}module use $PWD/modules; module load openmpi/{}; echo $MPI_HOME\n"
                                      "mpicc {}/tests/programs/ring.c -o ring; mpirun -np 2 ./ring",
                                      module_system(system), name, source_directory());
      CHECK(box.shell(script).succeeds().out == fmt::format("{}\nring of 2\n", box / "opt" / name));
    }
    box.ompiup({"verify", (box / "opt/4.1.4").string()}).succeeds();
    box.ompiup({"--root", "opt", "remove", "4.1.4"}).fails(4, "belongs to the system package ompiup-openmpi-4.1.4");
  }
};

TEST_CASE_METHOD(Packaged, "real dpkg installs two exported versions side by side", "[transfer]") {
  require_root();
  const auto files = export_both("deb");
  CHECK_THAT(box.shell("dpkg-deb --field " + files.back()).out,
             Contains("Version: 5.0.8~rc1-1") && Contains("libc6 (>= ") && Contains("openssh-client"));
  const std::string dpkg = "PATH=$PATH:/usr/sbin:/sbin dpkg --admindir=$PWD/dpkg --log=/dev/null --force-depends ";
  box.shell("mkdir -p dpkg/updates; touch dpkg/status").succeeds();
  put(box / "opt/4.1.4/bin/ompi_info", "built by hand");
  box.shell(dpkg + "-i " + files.front()).fails(1, "holds an Open MPI already");
  os::remove_tree(box / "opt/4.1.4");
  box.shell(dpkg + "-i " + join(files, " ")).succeeds();
  check_both_run();
  append_to(box / "opt/4.1.4/etc/openmpi-mca-params.conf", "btl = self\n");
  box.shell(dpkg + "-i " + files.front()).succeeds();
  CHECK_THAT(os::read_file(box / "opt/4.1.4/etc/openmpi-mca-params.conf"), Contains("btl = self"));
}

TEST_CASE_METHOD(Packaged, "real rpm installs two exported versions side by side", "[transfer]") {
  require_root();
  const auto files = export_both("rpm");
  CHECK_THAT(box.shell("rpm -qp --requires " + files.back()).out,
             Contains("libc.so.6(") && Contains("/usr/bin/ssh") && !Contains("libmpi"));
  CHECK_THAT(box.shell("rpm -qp --provides " + files.back()).out, Contains("= 5.0.8~rc1-1") && !Contains("libmpi"));
  const std::string rpm = "rpm --dbpath $PWD/rpmdb ";
  box.shell(rpm + "-i --nodeps " + join(files, " ")).succeeds();
  check_both_run();
  box.shell(rpm + "--verify --nodeps ompiup-openmpi-4.1.4").succeeds();
  box.shell(rpm + "-e ompiup-openmpi-4.1.4").succeeds();
  CHECK_FALSE(os::is_present(box / "opt/4.1.4"));
}

} // namespace
} // namespace ompiup::test
