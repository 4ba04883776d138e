#include "harness/sandbox.hpp"

#include <sys/resource.h>

namespace ompiup::test {
namespace {

TEST_CASE("an install is built, checked, published, used and removed", "[install]") {
  const Sandbox box;
  const auto first = box.install({"--with", "ucx=" + box.fake_ucx().string()});
  CHECK(first["outcome"] == "built");
  CHECK(first["generation"] == 1);
  CHECK(first["seconds"].contains("configure"));
  CHECK(box.install({"--with", "ucx=ucx"})["outcome"] == "unchanged");
  CHECK_THAT(os::read_file(box.root() / "4.1.4/etc/openmpi-mca-params.conf"),
             Contains("does not use it\nbtl = ^uct\n"));
  CHECK(os::list_directory(box / "tmp").empty());

  const auto shown = box.json({"show", "4.1.4"});
  CHECK_FALSE(contains(column(shown["checks"], "status"), "fail"));
  CHECK(os::is_file(fs::path(shown["logs"].get<std::string>()) / "build.log"));
  CHECK(box.json({"verify", "4.1.4"})["ok"] == true);
  box.ompiup({"run", "4.1.4", "--", "mpicc", (source_directory() / "tests/programs/ring.c").string(), "-o", "ring"})
      .succeeds();
  CHECK(box.ompiup({"run", "4.1.4", "--", "mpirun", "-np", "3", "./ring"}).out == "ring of 3\n");
  CHECK(box.ompiup({"run", "4.1.4", "--", "sh", "-c", "exit 7"}).code == 7);
  box.ompiup({"run", "4.1.4", "--", "no-such-program"}).fails(127, "cannot run");
  box.ompiup({"run", "4.1.5", "--", "true"}).fails(125, "did you mean `4.1.4`?");

  box.ompiup({"remove", "4.1.4"}).succeeds();
  CHECK(box.json({"list"})["installs"].empty());
  CHECK_FALSE(os::is_present(box.root() / "4.1.4"));
  CHECK(os::list_directory(box.root() / "modulefiles/openmpi").empty());
}

TEST_CASE("a new tree inherits no file, and a change of settings compiles nothing", "[install]") {
  const Sandbox box;
  box.install();
  put(box.root() / "4.1.4/lib/openmpi/mca_pmix_pmix120.so", "stale");
  const auto again = box.try_install({"--mca", "btl=self"}).fails(0, "mca_pmix_pmix120.so").json()["installs"][0];
  CHECK(again["outcome"] == "restored");
  CHECK_FALSE(again["seconds"].contains("build"));
  CHECK_FALSE(os::is_present(box.root() / "4.1.4/lib/openmpi/mca_pmix_pmix120.so"));
  CHECK(box.install({"--mca", "btl=self", "--force"})["outcome"] == "built");
  // An install that has lost a file is not "unchanged".
  fs::remove(box.root() / "4.1.4/lib/libmpi.so.40");
  CHECK(box.install({"--mca", "btl=self"})["generation"] != 3);
  CHECK(os::is_file(box.root() / "4.1.4/lib/libmpi.so.40"));
}

TEST_CASE("the build sees none of another MPI, of the surrounding job, or of stray flags", "[install]") {
  Sandbox box;
  put(box / "other/bin/mpicc", "#!/bin/sh\nexit 1\n");
  put(box / "other/include/mpi.h", "#error the wrong mpi.h\n");
  put(box / "mine/unrelated.h", "");
  box.environment().set({{"PATH", (box / "other/bin").string() + ":" + system_path()},
                         {"CPATH", fmt::format("{}:{}", box / "other/include", box / "mine")},
                         {"CC", "mpicc"},
                         {"CFLAGS", "-O9"},
                         {"OPAL_PREFIX", "/other"},
                         {"PMIX_VERSION", "4"},
                         {"SLURM_JOB_ID", "1"},
                         {"OMPI_MCA_btl", "none"},
                         {"DESTDIR", "/other"},
                         {"CONFIG_SHELL", "/bin/dash"}});
  box.profile("build: {env: {LICENCE: secret-key}}");
  box.try_install().fails(0, "OPAL_PREFIX");
  const auto seen = os::read_file(box.root() / "4.1.4/share/build-environment");
  for (const char* unwanted : {"/other", "-O9", "PMIX_VERSION", "SLURM_JOB_ID", "OMPI_MCA_btl", "dash"}) {
    CHECK_THAT(seen, !Contains(unwanted));
  }
  CHECK_THAT(seen, Contains("LICENCE=secret-key") && Contains("CC=" + system_program("gcc").string()) &&
                       Contains("/mine") && Contains("CONFIG_SHELL=/usr/bin/bash"));
  CHECK_THAT(box.ompiup({"show", "4.1.4", "--json"}).out, !Contains("secret-key"));
}

TEST_CASE("each check fails on the fault that it is there for, and the live tree stays", "[install]") {
  const auto [fault, check] = GENERATE(table<std::string, std::string>({{"feature", "features"},
                                                                        {"debug", "debug"},
                                                                        {"defaults", "defaults"},
                                                                        {"rpath", "linkage"},
                                                                        {"wrapper", "wrappers"},
                                                                        {"fortran", "compile-fortran"},
                                                                        {"singleton", "world-size"},
                                                                        {"exit", "world-size"},
                                                                        {"ring", "ring"},
                                                                        {"sum", "reduce-scatter"},
                                                                        {"hang", "reduce-scatter"},
                                                                        {"signed", "reductions"},
                                                                        {"abi", "standard-abi"},
                                                                        {"live-plugin", "isolation"}}));
  CAPTURE(fault);
  Sandbox box;
  const Strings flags{"--name", "x", "--debug", "--force", "--with", "ucx=" + box.fake_ucx().string()};
  box.install(flags);
  const auto before = snapshot(box.root() / "x");
  box.environment().set("TOY_FAULT", fault);
  // With a wrong ABI one rank may crash, and the toy's others then wait for it.
  box.profile(fmt::format("checks: {{timeout: {}}}", fault == "hang" ? 4 : 30));
  const auto error = box.try_install(flags).fails(5, "kept unpublished as x@2").json()["error"];
  CHECK_THAT(error["details"][0], StartsWith(check + ": "));
  CHECK(os::is_file(error["log"].get<std::string>()));
  CHECK(snapshot(box.root() / "x") == before);
}

TEST_CASE("the features of a release before 2.0 are found, although its `ompi_info --all` omits them", "[install]") {
  Sandbox box;
  box.json({"install", box.toy("1.10.7"), "--with", "ucx=" + box.fake_ucx().string()});
  CHECK_THAT(box.ompiup({"verify", "1.10.7"}).succeeds().out, Contains("has ucx"));
}

TEST_CASE("a tree that fails can be debugged, and its check overruled without compiling", "[install]") {
  Sandbox box;
  box.environment().set("TOY_FAULT", "sum");
  box.try_install().fails(5, "--skip-check reduce-scatter");
  CHECK(box.json({"list"})["installs"].empty());
  CHECK_FALSE(os::is_present(box.root() / "modulefiles"));
  CHECK_THAT(box.ompiup({"run", "4.1.4@1", "--", "ompi_info"}).succeeds().out, Contains(".store/4.1.4/1/etc"));
  box.ompiup({"publish", "4.1.4@1"}).fails(5, "failed its checks");
  CHECK(box.install({"--skip-check", "reduce-scatter"})["outcome"] == "restored");
  CHECK(box.ompiup({"verify", "--all", "--json"}).fails(5, "4.1.4").json()["ok"] == false);
}

TEST_CASE("the profile's own commands are checks, and an unknown parameter gets the right name", "[install]") {
  const Sandbox box;
  box.profile("mca: {btl_tcp_if_inclde: lo}\nchecks: {commands: ['test -f $MPI_HOME/share/NOTE', 'exit 3']}");
  box.try_install().fails(5, "`exit 3` exited with status 3").fails(5, "did you mean `btl_tcp_if_include`?");
}

TEST_CASE("a tree that was built by hand can be verified", "[install]") {
  Sandbox box;
  box.build_by_hand("4.1.2", box / "old");
  CHECK(box.json({"verify", "./old"})["ok"] == true);
  box.environment().set("OMPI_CC", "false");
  box.ompiup({"verify", "./old"}).fails(5, "checks failed");
}

TEST_CASE("a failed build shows the real error and where its log is", "[install]") {
  Sandbox box;
  box.install();
  const auto before = snapshot(box.root() / "4.1.4");
  const auto failure_with = [&](const char* fault, const char* words) {
    box.environment().set("TOY_FAULT", fault);
    return box.try_install({"--force"}).fails(4, words).json()["error"];
  };
  const auto configure = failure_with("configure", "fatal error: vital.h");
  CHECK_THAT(configure.dump(), Contains("3rd-party/inner/config.log") && !Contains("harmless"));
  CHECK(configure["message"] == "the configure step failed: it exited with status 1");
  CHECK_THAT(os::read_file(failure_with("make", "error: 'undeclared_name' undeclared")["log"].get<std::string>()),
             Contains("\n200\n"));
  failure_with("stray", "outside its prefix");
  CHECK(snapshot(box.root() / "4.1.4") == before);
  CHECK(column(box.json({"show", "4.1.4"})["generations"], "generation") == Strings{"1"});
  CHECK(os::list_directory(box / "tmp").empty());

  box.shell("gcc -shared -x c /dev/null -Wl,-soname,libhwloc.so.5 -o root/4.1.4/lib/libhwloc.so.5 && ln -s "
            "libhwloc.so.5 root/4.1.4/lib/libhwloc.so")
      .succeeds();
  failure_with("relink", "libhwloc.so.5` of the live tree");
}

TEST_CASE("a failed build gets the advice that `explain` has for its log", "[install]") {
  Sandbox box;
  box.environment().set("TOY_FAULT", "says");
  const auto id_of_failure = [&](const char* said, const char* advice) {
    box.environment().set("TOY_SAYS", said);
    return box.try_install().fails(4, advice).json()["error"]["id"];
  };
  CHECK(id_of_failure("gcc: fatal error: Killed signal terminated program cc1", "fewer jobs") == "build-failed");
  CHECK(id_of_failure("WARNING: 'aclocal-1.16' is missing on your system.", "file times") == "build-failed");
  CHECK(id_of_failure("a.c:1:1: fatal error: error writing to a.s: No space left on device", "--build-dir") ==
        "disk-full");
}

TEST_CASE("what cannot be built is refused before the source is unpacked", "[install]") {
  const Sandbox box;
  box.try_install({"--cc", "no-such-cc"}).fails(4, "`no-such-cc` is not on PATH");
  box.try_install({"--fc", "no-such-fc"}).fails(4, "`no-such-fc` is not on PATH");
  box.try_install({"--", "CFLAGS=-fno-such-flag"}).fails(4, "cannot build a working program");
  box.try_install({"--with", "ucx=/nonexistent"}).fails(4, "ucp/api/ucp.h");
  put(box.fake_ucx() / "lib/libucp.so", "not a library");
  box.try_install({"--with", "ucx=ucx"}).fails(4, "cannot link against UCX");
  box.try_install({"--root", "my root"}).fails(4, "holds a space");
  box.try_install({"--build-dir", "a b"}).fails(4, "no place to build");
  box.try_install({"--prefix", "/usr/local"}).fails(4, "shared with other software");
  put(box / "file", "");
  box.try_install({"--root", "file/root"}).fails(4, "cannot write");
  CHECK_FALSE(os::is_present(box / "my root"));
  CHECK_FALSE(os::is_present(box / "home/.cache/ompiup/logs-v1"));
}

TEST_CASE("a log of 200 MB, mostly one line, takes under 100 MB of memory", "[install][native]") {
  Sandbox box;
  box.environment().set("TOY_FAULT", "flood");
  box.install({"--fc", "none"});
  CHECK(fs::file_size(box.root() / "4.1.4/.ompiup/logs/build.log") > 200'000'000);
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  CHECK(usage.ru_maxrss < 100'000);
}

TEST_CASE("patches are applied, are part of the plan, and must fit", "[install]") {
  const Sandbox box;
  const auto patch = [&](const std::string& from, const std::string& to) {
    put(box / "fix.patch", fmt::format("--- a/NOTE\n+++ b/NOTE\n@@ -1 +1 @@\n-{}\n+{}\n", from, to));
  };
  box.profile("patches: fix.patch");
  for (const char* text : {"one", "two"}) {
    patch("plain", text);
    CHECK(box.install({}, "plain\n")["outcome"] == "built");
    CHECK(first_line(os::read_file(box.root() / "4.1.4/share/NOTE")) == text);
  }
  patch("other", "three");
  box.try_install({}, "plain\n").fails(4, "fix.patch` does not apply");
}

TEST_CASE("the options, features and parameters of a build made by hand come with --like", "[install]") {
  const Sandbox box;
  box.build_by_hand("4.1.2", box / "old",
                    fmt::format("--with-ucx={} --enable-debug --enable-mpi-cxx --mandir /old/man CFLAGS='-O1 -pipe'",
                                box.fake_ucx()));
  put(box / "old/etc/openmpi-mca-params.conf", "btl = self,vader\n");
  const auto name = box.install({"--like", "old"})["name"].get<std::string>();
  CHECK(name == "4.1.4-debug");
  CHECK_THAT(os::read_file(box.root() / name / "share/configure-line"),
             Contains("--with-ucx=" + (box / "ucx").string()) && Contains("--enable-mpi-cxx") &&
                 Contains("-O1 -pipe -O0 -g") && !Contains("old"));
  CHECK(contains(column(box.json({"plan", "5.0.7", "--like", "old"})["mca"], "value"), "self,sm"));
  box.try_install({"--like", "tmp"}).fails(2, "no bin/ompi_info");
}

} // namespace
} // namespace ompiup::test
