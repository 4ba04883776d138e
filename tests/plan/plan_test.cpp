#include "base/quote.hpp"
#include "harness/fake_site.hpp"
#include "harness/random.hpp"

namespace ompiup::test {
namespace {

TEST_CASE("plan changes nothing, gives a reason for everything, and names upstream's archive", "[plan]") {
  const Sandbox box;
  box.profile("sources: {upstream: true}");
  const auto before = snapshot(box.path());
  const auto plan = box.json({"plan", "v5.0.7", "--debug", "--offline"});
  CHECK(snapshot(box.path()) == before);
  CHECK(plan["format"] == 1);
  CHECK(plan["name"] == "5.0.7-debug");
  CHECK(plan["source"]["sha256"] == "119f2009936a403334d0df3c0d74d5595a32d99497f9b1d41e90019fee2fc2dd");
  CHECK_THAT(plan["source"]["urls"][0], EndsWith("/release/open-mpi/v5.0/openmpi-5.0.7.tar.bz2"));
  CHECK_FALSE(contains(column(plan["configure"], "why"), ""));
  CHECK_THAT(box.json({"plan", "1.8.0", "--offline"})["source"]["urls"][0], EndsWith("/v1.8/openmpi-1.8.tar.bz2"));
  CHECK(box.json({"plan", "1.8", "--offline"})["version"] == "1.8.8");
}

TEST_CASE("debugging flags come after the user's own", "[plan]") {
  FakeSite site;
  site.profile("compiler: {cflags: -O3 -march=native}")
      .plan("4.1.4", {"--debug"})
      .has({"--enable-debug", "CFLAGS=-O3 -march=native -O0 -g"});
  CHECK(site.plan("4.1.4", {"--", "--enable-debug"}).json["name"] == "4.1.4-debug");
}

TEST_CASE("each founding failure has its default or its warning", "[plan]") {
  FakeSite site;
  site.like("mofed4");
  site.plan("2.0.0").finds("usock-handshake", "notice").sets({{"oob", "^usock"}, {"fcoll", "^two_phase"}});
  for (const char* release : {"2.1.3", "2.1.6"}) {
    site.plan(release).finds("usock-handshake", "notice").sets({{"oob", "^usock"}});
  }
  site.plan("2.1.6", {"--mca", "oob=^ud"}).finds("default-overruled", "warning", "^ud,usock");
  site.plan("3.0.0").sets({{"fcoll", "^two_phase"}});
  site.plan("1.10.7").sets({});
  site.plan("1.4.3").finds("slurm-node-name", "warning").has({"--with-openib"});
  CHECK_FALSE(site.plan("1.4.4").has_finding("slurm-node-name"));
  site.plan("1.8.4").finds("openib-udcm", "warning");
  CHECK_FALSE(site.plan("4.0.0")
                  .has({"--with-ucx", "--without-verbs", "--enable-mca-no-build=btl-uct"})
                  .has_finding("openib-reduce-scatter"));
  site.plan("4.0.0", {"--without", "ucx"}).finds("openib-reduce-scatter", "warning");
}

TEST_CASE("a user's option that the release does not know is renamed or left out, with a warning", "[plan]") {
  FakeSite site;
  site.like("inbox").profile(
      "configure: [--enable-mpi-cxx, --with-verbs, --enable-mpirun-prefix-by-default, --enable-mpi1-compatability]");
  const auto plan = site.plan("5.0.7");
  plan.never_mentions({"mpi-cxx", "verbs"}).has({"--enable-prte-prefix-by-default"}).can_build();
  for (const char* words :
       {"ompiup.yaml:1", "--enable-mpi-cxx", "no support for verbs", "did you mean `--enable-mpi1-compatibility`"}) {
    plan.finds("unknown-option", "warning", words);
  }
  site.plan("4.1.4")
      .has({"--enable-mpi-cxx", "--with-verbs"})
      .sets({{"btl", "^uct,openib"}, {"fbtl_posix_write_datasieving", "false"}});
  site.plan("4.1.4", {"--", "--libdir=/usr/lib64"}).finds("reserved-option", "error");
  site.plan("5.0.7", {"--with", "verbs"}).finds("configure-missing-library", "error", "no support for verbs");
}

TEST_CASE("a user's parameters get the release's names and go to the right file", "[plan]") {
  FakeSite site;
  site.profile(
      "mca:\n  btl: [self, vader, tcp]\n  hwloc_base_binding_policy: socket\n  rmaps_base_mapping_policy: core\n"
      "  rmaps_base_oversubscribe: 1\n  plm_rsh_agent: ssh\n  btl_vader_single_copy_mechanism: none\n  "
      "btl_openib_allow_ib: 1\n");
  const auto five = site.plan("5.0.7");
  five.sets({{"btl", "self,sm,tcp"},
             {"smsc", "^cma,knem,xpmem"},
             {"prte:hwloc_default_binding_policy", "package"},
             {"prte:rmaps_default_mapping_policy", "core:oversubscribe"},
             {"prte:plm_ssh_agent", "ssh"}});
  five.finds("unknown-parameter", "warning", "ompiup.yaml:6: Open MPI 5.0.7 calls `plm_rsh_agent` `plm_ssh_agent`")
      .finds("unknown-parameter", "warning", "btl_openib_allow_ib");
  CHECK_THAT(column(site.plan("5.0.10").json["mca"], "name"), HasAll(Strings{"bindto", "mapby"}));
  CHECK_FALSE(site.plan("4.1.4").has_finding("unknown-parameter"));
  site.profile("mca: {btl: 'self,sm'}")
      .plan("4.1.4")
      .sets({{"btl", "self,vader"}, {"fbtl_posix_write_datasieving", "false"}});
  site.profile("mca: {btl: 'self,openib', btl_tcp_if_exclude: docker0}")
      .plan("5.0.7")
      .finds("only-self", "warning")
      .finds("tcp-loopback", "warning");
  site.profile("mca: {pml: ucx}").plan("4.1.4").finds("fatal-parameter", "error", "--with ucx");
  site.profile("mca: {btl: '^tcp,^uct'}").plan("4.1.4").finds("fatal-parameter", "error");
}

TEST_CASE("bad pairs of release and compiler are worked round", "[plan]") {
  FakeSite site;
  site.like("inbox").compiler("gcc (GCC) 14.2.1 20240912");
  site.plan("5.0.7").has({"CFLAGS=-Wno-error=int-conversion"});
  site.plan("5.0.8").never_mentions({"CFLAGS"});
  site.plan("3.1.6").has({"CFLAGS=-fcommon -fpermissive -std=gnu17"});
  site.compiler("Intel(R) oneAPI DPC++/C++ Compiler 2025.0.4 (2025.0.4.20241205)")
      .plan("4.1.8")
      .has({"CFLAGS=-Wno-error=int-conversion"});
  site.compiler("cc (GCC) 16.1.0\nCopyright (C) 2026 Free Software Foundation, Inc.").plan("5.0.10").can_build();
  site.plan("5.0.11").can_build();
  site.compiler("Mystery C 1.0").plan("5.0.7").finds("unknown-compiler", "warning").can_build();
}

TEST_CASE("a release beyond the recipes is planned with a notice, and one before them is refused", "[plan]") {
  const FakeSite site;
  site.plan("7.1.0")
      .finds("newer-than-recipes", "notice")
      .has({"--with-prrte=internal"})
      .never_mentions({"hcoll", "verbs"})
      .can_build();
  site.plan("1.2.9").finds("release-too-old", "error");
  site.plan("nightly:main").finds("source-not-found", "error");
}

TEST_CASE("the script of a plan builds the same tree by hand", "[plan]") {
  const Sandbox box;
  const std::string odd = "--with-ident-string=it's $HOME `x` \"y\"";
  put(box / "build.sh", box.ompiup({"plan", "4.1.4", "--script", "--", odd}).succeeds().out);
  box.shell(fmt::format("cd {} && sh {}", box.toy_tree("4.1.4"), box / "build.sh")).succeeds();
  CHECK_THAT(os::read_file(box.root() / "4.1.4/share/configure-line"), Contains(R"(it'\''s $HOME `x` "y")"));
}

TEST_CASE("a host with no ssh gets a launcher that does without", "[plan]") {
  Sandbox box;
  const auto values = [&](const char* release) { return column(box.json({"plan", release})["mca"], "value"); };
  CHECK_FALSE(contains(values("4.1.4"), "ssh : rsh : false"));
  box.environment().set("PATH", box.path().string());
  CHECK(contains(values("4.1.4"), "ssh : rsh : false"));
  CHECK_FALSE(contains(values("5.0.7"), "ssh : rsh : false"));
}

TEST_CASE("the cache key is given only for a source that is known", "[plan]") {
  const Sandbox box;
  CHECK(trim(box.ompiup({"plan", "5.0.7", "--cache-key"}).succeeds().out) ==
        box.json({"plan", "5.0.7"})["cache_key"].get<std::string>());
  box.ompiup({"plan", "--offline", "http://127.0.0.1:1/a.tar.gz", "--cache-key"}).fails(3, "give --sha256");
  box.ompiup({"plan", "5.0.77", "--cache-key"}).fails(3, "did you mean `5.0.7`?");
  box.ompiup({"plan", "5.0.7", "--cache-key", "--cc", "gcc-99"}).fails(4, "is not on PATH");
  box.ompiup({"plan", "nightly:main", "--cache-key"}).fails(3, "cannot learn the newest snapshot");
}

TEST_CASE("what would not arrive unchanged is refused by name", "[plan]") {
  Sandbox box;
  box.fake_ucx();
  box.shell("mv ucx 'u$(touch ran)' && mkdir 'my bin' && ln -s /usr/bin/gcc 'my bin/own-cc'").succeeds();
  box.environment().prepend_path("PATH", box / "my bin");
  box.try_install({"--with", "ucx=u$(touch ran)"}).fails(4, "holds the character $");
  box.try_install({"--cc", "own-cc"}).fails(4, "cannot handle a space");
  box.try_install({"--prefix", "a'b"}).fails(4, "holds the character '");
  box.try_install({"--prefix", "caf\xe9"}).fails(4, "not UTF-8");
  box.try_install({"--build-dir", "a[b]"}).fails(4, "holds the character [");
  FakeSite::Plan{box.json({"plan", "4.1.4", "--build-dir", "a b"})}.finds("no-scratch", "error");
  box.try_install({"--mca", "a=b\nc = d"}).fails(2, "line break");
  box.try_install({"--mca", "a=caf\xe9"}).fails(2, "not UTF-8");
  box.try_install({"--load-module", "a;b"}).fails(2, "cannot be the name of a module");
  box.try_install({"--", "--with-ident-string=a\nb"}).fails(4, "line break");
  box.profile("modules: {dir: my modules}");
  box.try_install().fails(4, "holds a space, which Lmod cannot handle");
  box.profile("modules: {format: tcl, env: {A: café}}");
  box.try_install().fails(4, "Lmod changes that in a Tcl module");
  CHECK(os::expand_glob(box.path(), "ran").empty());
  CHECK(box.json({"list"})["installs"].empty());
}

TEST_CASE("any text reaches configure unchanged through the script of a plan", "[plan][property]") {
  const Sandbox box;
  Random random;
  Strings arguments{"plan", "4.1.4", "--script", "--"};
  std::string variables;
  Strings expected;
  for (int i = 0; i < 100; ++i) {
    arguments.push_back(fmt::format("A{}={}", i, random.awkward_text()));
    const auto value = "x" + random.awkward_text();
    variables += fmt::format("B{}: {}, ", i, quote_yaml(value));
    append(expected, {arguments.back(), fmt::format("B{}={}", i, value)});
  }
  box.profile(fmt::format("build: {{env: {{{}}}}}", variables));
  put(box / "build.sh", box.ompiup(arguments).succeeds().out);
  put(box / "configure", "printf '%s\\n' \"$@\"; env");
  put(box / "Makefile", "all install:\n");
  CHECK_THAT(lines(box.shell("sh build.sh").succeeds().out), HasAll(expected));
}

} // namespace
} // namespace ompiup::test
