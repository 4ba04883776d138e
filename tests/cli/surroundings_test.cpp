#include "harness/toy_site.hpp"

namespace ompiup::test {
namespace {

TEST_CASE("output that cannot be written is a failure, and a reader that leaves is not", "[cli]") {
  const Sandbox box;
  for (const char* command : {"init -", "plan 5.0.7 --json", "--help", "--version", "schema"}) {
    CAPTURE(command);
    box.shell(fmt::format("$OMPIUP {} >/dev/full", command)).fails(1, "cannot write to standard output");
  }
  box.shell("set -o pipefail; $OMPIUP plan 5.0.7 | true").succeeds();
}

TEST_CASE_METHOD(ToySite, "an install works when a daemon starts it", "[cli]") {
  box.wrap({"perl", "-e", "$SIG{CHLD} = 'IGNORE'; close STDIN; close STDOUT; close STDERR; exec @ARGV", "--"});
  try_install().succeeds();
  CHECK(note() == "first");
}

TEST_CASE_METHOD(ToySite, "a file's name need not be UTF-8", "[cli]") {
  box.use_binary_cache();
  append_to(checkout / "Makefile.in", "\ttouch $(top)/share/caf\xe9; ln -s caf\xe9 $(top)/share/link\n");
  install();
  CHECK(install() == "unchanged");
  put(prefix / "etc/h\xf4tes", "node1");
  CHECK(install({"--mca", "btl=self"}) == "restored");
  CHECK(install({"--mca", "btl=self,tcp"}) == "restored");
  CHECK(os::is_file(prefix / "etc/h\xf4tes"));
  box.json({"remove", "x"});
  CHECK(install() == "restored");
  CHECK(os::is_file(prefix / "share/link"));
}

TEST_CASE_METHOD(ToySite, "the profile removes a built-in variable, and adds to a search path", "[cli]") {
  install();
  box.profile("modules: {env: {MPICC: null, MANPATH: null, PATH: /opt/tools/bin}}");
  CHECK(install() == "restored");
  const std::string show = "/usr/bin/printenv PATH MPICC MANPATH MPI_HOME || true";
  const Strings expected{fmt::format("{}/bin:/opt/tools/bin:{}", prefix, system_path()), prefix.string()};
  CHECK(lines(box.shell("$OMPIUP run x -- " + show).out) == expected);
  for (const char* kind : {"lmod", "tcl"}) {
    CHECK(lines(box.shell(module_system(kind) + "unset MANPATH; module use root/modulefiles; module load openmpi/x; " +
                          show)
                    .out) == expected);
  }
}

} // namespace
} // namespace ompiup::test
