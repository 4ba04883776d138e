#include "support/fake_site.hpp"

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
  CHECK_THAT(plan["source"]["urls"][0], Catch::EndsWith("/release/open-mpi/v5.0/openmpi-5.0.7.tar.bz2"));
  CHECK_FALSE(contains(column(plan["configure"], "why"), ""));
  CHECK_THAT(box.json({"plan", "1.8.0", "--offline"})["source"]["urls"][0],
             Catch::EndsWith("/v1.8/openmpi-1.8.tar.bz2"));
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
  for (const char* release : {"2.0.0", "2.1.3", "2.1.6"}) {
    site.plan(release).finds("usock-handshake", "notice").sets({{"oob", "^usock"}});
  }
  site.plan("2.1.6", {"--mca", "oob=^ud"}).finds("default-overruled", "warning", "^ud,usock");
  site.plan("3.0.0").sets({});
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
  site.plan("4.1.4").has({"--enable-mpi-cxx", "--with-verbs"}).sets({{"btl", "^uct,openib"}});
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
  CHECK_THAT(column(site.plan("5.0.10").json["mca"], "name"), Contains(Strings{"bindto", "mapby"}));
  CHECK_FALSE(site.plan("4.1.4").has_finding("unknown-parameter"));
  site.profile("mca: {btl: 'self,sm'}").plan("4.1.4").sets({{"btl", "self,vader"}});
  site.profile("mca: {btl: 'self,openib', btl_tcp_if_exclude: docker0}")
      .plan("5.0.7")
      .finds("only-self", "warning")
      .finds("tcp-loopback", "warning");
  site.profile("mca: {pml: ucx}").plan("4.1.4").finds("fatal-parameter", "error", "--with ucx");
  site.profile("mca: {btl: '^tcp,^uct'}").plan("4.1.4").finds("fatal-parameter", "error");
}

TEST_CASE("bad pairs of release and compiler are worked round or refused", "[plan]") {
  FakeSite site;
  site.like("inbox").compiler("gcc (GCC) 14.2.1 20240912");
  site.plan("5.0.7").has({"CFLAGS=-Wno-error=int-conversion"});
  site.plan("5.0.8").never_mentions({"CFLAGS"});
  site.plan("3.1.6").has({"CFLAGS=-fcommon -fpermissive -std=gnu17"});
  site.compiler("Intel(R) oneAPI DPC++/C++ Compiler 2025.0.4 (2025.0.4.20241205)")
      .plan("4.1.8")
      .has({"CFLAGS=-Wno-error=int-conversion"});
  site.compiler("cc (GCC) 16.1.0\nCopyright (C) 2026 Free Software Foundation, Inc.")
      .plan("5.0.10")
      .finds("compiler-mismatch", "error");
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

TEST_CASE("flags beat the profile, which beats what it extends and the system's", "[profile]") {
  Sandbox box;
  append_to(box / "etc/profile.yaml",
            "mca: {a: system, b: system, c: system, d: system}\nconfigure: [--enable-ipv6]\n");
  put(box / "site/base.yaml", "mca: {b: base, c: base, d: base}\nconfigure: --enable-timing\nroot: trees\n");
  put(box / "site/top.yaml",
      "extends: base.yaml\nmca: {c: top, d: top}\noverrides:\n  - {when: '<5', mca: {e: old}}\n");
  box.environment().unset("OMPIUP_ROOT");
  box.environment().set("OMPIUP_PROFILE", "site/top.yaml");
  const FakeSite::Plan plan{box.json({"plan", "4.1.4", "--mca", "d=flag"})};
  plan.has({"--enable-ipv6", "--enable-timing"});
  CHECK_THAT(column(plan.json["mca"], "value"), Contains(Strings{"system", "base", "top", "flag", "old"}));
  CHECK(plan.json["prefix"] == (box / "site/trees/4.1.4").string());
  CHECK_FALSE(contains(column(box.json({"plan", "5.0.7"})["mca"], "name"), "e"));
  CHECK(box.json({"--root", "elsewhere", "plan", "4.1.4"})["prefix"] == (box / "elsewhere/4.1.4").string());
}

TEST_CASE("every shipped profile plans both series on a site that suits it", "[profile]") {
  const auto [profile, sample] = GENERATE(table<std::string, std::string>({{"auto", "doca"},
                                                                           {"mofed-slurm", "login"},
                                                                           {"omnipath-slurm", "opa"},
                                                                           {"ethernet", "inbox"},
                                                                           {"ci-debug", "ethernet"},
                                                                           {"home", "laptop"}}));
  FakeSite site;
  site.like(sample);
  for (const char* release : {"4.1.8", "5.0.7"}) {
    CHECK_FALSE(site.plan(release, {"--profile", profile}).can_build().has_finding("unknown-parameter"));
  }
}

TEST_CASE("a mistake in a profile is named with its file and line", "[profile]") {
  const auto [text, words] = GENERATE(table<std::string, std::string>({
      {"debug: true\nfeatrues: {}", "ompiup.yaml:2: unknown key `featrues`\n  hint: did you mean `features`?"},
      {"features:\n  ucx: yes\n  uxc: no", "ompiup.yaml:3: unknown feature `uxc`\n  hint: did you mean `ucx`?"},
      {"features: {pmix: no}", "write `internal`"},
      {"keep: 1\nkeep: 2", "ompiup.yaml:2: `keep` is given twice"},
      {"keep: many", "whole number"},
      {"mca:\n\tbtl: self", "ompiup.yaml:2: this line is indented with a tab"},
      {"root: “/opt”", "curly quotes"},
      {"keep: 1\rdebug:\xc2\xa0true", "ompiup.yaml:2: this line holds a no-break space"},
      {"mca: {btl: \"a\\nb\"}", "line break"},
      {"extends: ompiup.yaml", "loops back"},
      {"extends: mofed-slurn", "did you mean `mofed-slurm`?"},
      {"overrides:\n  - {when: '<1', debgu: true}", "ompiup.yaml:2: unknown key"},
      {"modules: {path: '../{name}'}", "relative path"},
      {"format: 2", "upgrade ompiup"},
      {"mca: [", "not valid YAML"},
      {"mca: &loop {<<: *loop}", "aliases"},
  }));
  const Sandbox box;
  box.profile(text);
  CHECK(box.ompiup({"plan", "5.0.7", "--json"}).fails(2, words).json()["error"]["id"] == "bad-profile");
}

TEST_CASE("a profile as people type it gives the plan of a clean one", "[profile]") {
  const Sandbox box;
  const auto key_of = [&](const std::string& text) {
    box.profile(text);
    const auto plan = box.json({"plan", "4.1.4"});
    return plan["cache_key"].dump() + plan["settings_key"].dump();
  };
  CHECK(key_of("\xef\xbb\xbf---\r\nDebug: On\r\nfeatures:\r\n  SLURM: TRUE\r\nbuild:\r\nconfigure: --enable-ipv6 "
               "--enable-timing\r\n"
               "mca:\r\n  btl: [self, tcp] # caf\xe9\r\nmodules: {dir: $HOME/m}\r\n") ==
        key_of("debug: true\nfeatures: {slurm: yes}\nconfigure: [--enable-ipv6, --enable-timing]\nmca: {btl: "
               "'self,tcp'}\nmodules: {dir: ~/m}\n"));
}

TEST_CASE("a site can replace a recipe", "[plan]") {
  const Sandbox box;
  put(box / "etc/recipes/rules.yaml", "- {id: ours, when: {release: '5'}, why: policy, configure: [--enable-ipv6]}");
  FakeSite::Plan{box.json({"plan", "5.0.7"})}.has({"--enable-ipv6"});
}

TEST_CASE("the script of a plan builds the same tree by hand", "[plan]") {
  const Sandbox box;
  const std::string odd = "--with-ident-string=it's $HOME `x` \"y\"";
  put(box / "build.sh", box.ompiup({"plan", "4.1.4", "--script", "--", odd}).succeeds().out);
  box.shell(fmt::format("cd {} && sh {}", box.toy_tree("4.1.4"), box / "build.sh")).succeeds();
  CHECK_THAT(os::read_file(box.root() / "4.1.4/share/configure-line"), Contains(R"(it'\''s $HOME `x` "y")"));
}

TEST_CASE("a mistyped command line gets exit code 2 and a way forward", "[cli]") {
  const Sandbox box;
  box.ompiup({}).fails(2, "no command");
  box.ompiup({"instal", "5.0.7"}).fails(2, "did you mean `install`?");
  box.ompiup({"install", "5.0.7", "--debgu"}).fails(2, "did you mean `--debug`?");
  box.ompiup({"install", "5.0.7", "--with-ucx"}).fails(2, "--with NAME");
  box.ompiup({"install", "5.0.7", "--with", "ucs"}).fails(2, "did you mean");
  box.ompiup({"install", "5.0.7", "--skip-check", "rnig"}).fails(2, "did you mean `ring`?");
  box.ompiup({"install", "5.0.7", "--name", "../x"}).fails(2, "cannot be the name");
  CHECK(box.ompiup({"install", "banana", "--json"}).fails(2, "does not name a version").json()["error"]["id"] ==
        "bad-spec");
  CHECK_THAT(box.ompiup({"install", "--help"}).succeeds().out, Contains("Examples:"));
  CHECK_FALSE(os::is_present(box.root()));
}

} // namespace
} // namespace ompiup::test
