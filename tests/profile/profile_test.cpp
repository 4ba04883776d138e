#include "harness/fake_site.hpp"
#include "os/hash.hpp"

namespace ompiup::test {
namespace {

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
  CHECK_THAT(column(plan.json["mca"], "value"), HasAll(Strings{"system", "base", "top", "flag", "old"}));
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
      {"keep: 1\n---\n,", "not valid YAML"},
      {std::string("\xff\xfe"
                   "k\0:\0\n\0\t\0"
                   "a\0",
                   12),
       "ompiup.yaml:2: this line is indented with a tab"},
      {"features:\n  ucx: yes\n  UCX: no", "ompiup.yaml:3: `features.ucx` is given twice"},
      {"keep: 1\nmca: {a: ”b”}", "ompiup.yaml:2: `mca.a` is in curly quotes"},
      {"keep: 1\nroot: “a: b”", "ompiup.yaml:2: this is not valid YAML"},
      {"configure: [–enable-ipv6]", "long dash"},
      {"configure: CFLAGS=“-O2 -g”", "curly quotes"},
      {"root: /home/j\xe9", "not UTF-8"},
      {"root: $NOWHERE/x", "ompiup.yaml:1: `$NOWHERE/x` uses $NOWHERE, which is not set"},
      {"root: ~no-such-user/x", "ompiup.yaml:1: there is no user"},
      {"cache: {dir: \"C:\\new\"}", "line break"},
      {"mca: &loop {<<: *loop}", "aliases"},
      {"keep: 1\n<<<<<<< HEAD\ndebug: yes\n=======\n>>>>>>> other", "ompiup.yaml:2: a merge left its conflict markers"},
      {"```yaml\nkeep: 1\n```", "ompiup.yaml:1: this line is a Markdown fence"},
      {"root:/opt/x\r\n\r\n# why\r\nkeep: 1", "ompiup.yaml:1: `root:/opt/x` is not a `key: value` pair"},
      {"keep: 1\nroot:/opt/x", "ompiup.yaml:2: `root:/opt/x` is not a `key: value` pair"},
      {"mca:\n  btl = self\n  pml: ob1", "ompiup.yaml:2: `btl = self` is not a `key: value` pair"},
      {"mca:\n  btl:self\n  # why\n  pml: ob1", "ompiup.yaml:2: `btl:self` is not a `key: value` pair"},
      {"mca:\n  pml: ob1\n  btl=self", "ompiup.yaml:3: `btl=self` is not a `key: value` pair"},
      {"compiler: clang", "the keys here are cc, cxx, fc"},
      {"features: [ucx, cuda]", "`{KEY: VALUE, KEY: VALUE}`"},
      {"mca: {btl_tcp_if_exclude: lo,docker0}", "ompiup.yaml:1: `docker0` stands in braces with no value"},
      {"modules: {env: { UCX_TLS: rc, sm }}", "`sm` stands in braces"},
      {"compiler: {cflags: -Wl,-z,now}", "holds a comma in quotes"},
  }));
  const Sandbox box;
  box.profile(text);
  CHECK(box.ompiup({"plan", "5.0.7", "--json"}).fails(2, words).json()["error"]["id"] == "bad-profile");
}

TEST_CASE("a site can replace a recipe", "[plan]") {
  const Sandbox box;
  put(box / "etc/recipes/rules.yaml", "- {id: ours, when: {release: '5'}, why: policy, configure: [--enable-ipv6]}");
  FakeSite::Plan{box.json({"plan", "5.0.7"})}.has({"--enable-ipv6"});
}

std::string plan_keys(const Sandbox& box, const std::string& profile) {
  put(box / "site/profile.yaml", profile);
  const auto plan = box.json({"plan", "4.1.4", "--profile", "site/profile.yaml"});
  return plan["cache_key"].dump() + plan["settings_key"].dump();
}

TEST_CASE("a profile as people save it gives the plan of a clean one", "[profile]") {
  const Sandbox box;
  const std::string clean = "debug: true # café\nmca:\n  note: é\n  btl: self,tcp\n";
  put(box / "clean", clean);
  const auto expected = plan_keys(box, clean);
  REQUIRE(expected != plan_keys(box, ""));
  for (const char* save :
       {R"(printf '\357\273\277'; cat clean)", "iconv -f UTF-8 -t UTF-16 clean", "iconv -f UTF-8 -t UTF-16BE clean",
        R"(sed 's/$/\r/' clean | iconv -f UTF-8 -t UTF-16)", R"(sed 's/$/\r/' clean)", R"(tr '\n' '\r' <clean)",
        R"(printf '# caf\351\n'; cat clean)", "echo ---; cat clean; echo ...", "cat clean; echo ---",
        "sed 's/^/  /; s/$/  /' clean", "head -c -1 clean"}) {
    CAPTURE(save);
    CHECK(plan_keys(box, box.shell(save).succeeds().out) == expected);
  }
}

TEST_CASE("a profile as people type it gives the plan of a clean one", "[profile]") {
  const Sandbox box;
  const auto ucx = fmt::format("features: {{ucx: {}}}", box.fake_ucx());
  const auto in_home = fmt::format("modules: {{dir: {}}}", box / "home/m");
  put(box / "site/fix.patch", "");
  for (const auto& [typed, clean] : std::vector<std::pair<std::string, std::string>>{
           {"Debug: On", "debug: true"},
           {"debug: yes\nfeatures: {SLURM: TRUE}", "debug: true\nfeatures: {slurm: yes}"},
           {"features: {UCX: ../ucx}", ucx},
           {"features: {ucx: {prefix: ~/../ucx}}", ucx},
           {"configure: --with-ucx=$HOME/../ucx", ucx},
           {"configure: [--with-ucx=../ucx]", ucx},
           {"modules: {dir: ~/m}", in_home},
           {"modules: {dir: $HOME/m}", in_home},
           {"modules:\n  dir: ${HOME}/m/", in_home},
           {"patches: fix.patch", fmt::format("patches: [{}]", box / "site/fix.patch")},
           {"configure: --enable-ipv6 --enable-timing", "configure: [--enable-ipv6, --enable-timing]"},
           {"configure: --with-platform=~/p\ncompiler: {ldflags: -L$HOME/lib}",
            fmt::format("configure: --with-platform={0}/p\ncompiler: {{ldflags: -L{0}/lib}}", box / "home")},
           {"extends: CI-Debug", "extends: ci-debug"},
           {"debug: true\nchecks:\n  commands: |\n    if true; then\n    \ttrue; fi", "debug: true"},
           {"compiler: {cflags: [-O1, -g]}", "compiler: {cflags: -O1 -g}"},
           {"mca: {a:, b: , c: ~, d: null, e: f}", "mca: {e: f}"},
           {"mca: {btl: [self, tcp]}", "mca: {btl: 'self,tcp'}"},
           {"mca: {a: 4.10, b: 010, c: On, d: FALSE}", "mca: {a: '4.10', b: '010', c: 'true', d: 'false'}"},
           {"build: {env: &v {A: b}}\nmodules: {env: {<<: *v, C: d}}",
            "build: {env: {A: b}}\nmodules: {env: {A: b, C: d}}"},
           {"overrides: [{when: v4.1.4, debug: true}, {when: 4.10, mca: {a: b}}]", "debug: true"},
           {"debug: true\nmca:\nbuild: {}\nslurm: []\nconfigure: {}\npatches: ''\ninstalls:\n  # none",
            "debug: true"}}) {
    CAPTURE(typed);
    const auto expected = plan_keys(box, clean);
    CHECK(plan_keys(box, typed) == expected);
    CHECK(plan_keys(box, "") != expected);
  }
  CHECK(plan_keys(box, "mca: {a: 'On'}") != plan_keys(box, "mca: {a: On}"));
}

TEST_CASE("a version in a profile is never a number", "[profile]") {
  const Sandbox box;
  put(box / "ompiup.yml", "installs: [1.10, 5.0, v4.1.4]");
  CHECK(column(box.json({"sync", "--dry-run"})["installs"], "name") == Strings{"1.10.7", "5.0.11", "4.1.4"});
}

TEST_CASE("a tilde that the shell leaves alone is still the home directory", "[profile]") {
  Sandbox box;
  CHECK(box.json({"plan", "4.1.4", "--prefix=~/mpi"})["prefix"] == (box / "home/mpi").string());
  CHECK(box.json({"fetch", box.toy("4.1.4"), "--to=~/mirror"})["mirror"] == (box / "home/mirror").string());
  box.environment().set("OMPIUP_ROOT", "~/trees");
  CHECK(box.json({"plan", "4.1.4"})["prefix"] == (box / "home/trees/4.1.4").string());
}

TEST_CASE("a lock settles only what its spec leaves open", "[profile]") {
  const Sandbox box;
  box.profile("installs: [5.0]");
  const auto sync = [&](const std::string& resolved) {
    put(box / "ompiup.lock",
        fmt::format("format: 1\nsources:\n  '5.0': {{resolved: '{}', version: 5.0.7, sha256: '{}'}}\n", resolved,
                    resolved.starts_with("git:") ? "" : os::sha256("")));
    return box.ompiup({"sync", "--dry-run"});
  };
  for (const std::string& other :
       Strings{box.toy("5.0.7"), "4.1.4", "git:abcdef12", "nightly:v5.0.x-202601010000-aaaaaaa"}) {
    sync(other).fails(2, fmt::format("ompiup.lock:3: `{}` cannot stand for `5.0`", other));
  }
  sync("5.0.7").succeeds();
}

TEST_CASE("another user's lock is read only beside a named profile, where not everyone can write", "[profile]") {
  require_root();
  const Sandbox box;
  box.profile("installs: [5.0]");
  put(box / "ompiup.lock",
      fmt::format("format: 1\nsources:\n  '5.0': {{resolved: 5.0.7, version: 5.0.7, sha256: '{}'}}\n", os::sha256("")));
  box.ompiup({"sync", "--dry-run"}).succeeds();
  box.shell("chown 4242 ompiup.lock").succeeds();
  box.ompiup({"sync", "--dry-run"}).fails(2, "ompiup.lock` belongs to another user");
  box.ompiup({"sync", "--dry-run", "--profile", "ompiup.yaml"}).succeeds();
  box.shell("chmod 1777 .").succeeds();
  box.ompiup({"sync", "--dry-run", "--profile", "ompiup.yaml"}).fails(2, "not everyone can write");
}

TEST_CASE("what lies in the working directory is nothing to a profile elsewhere", "[profile]") {
  const Sandbox box;
  os::copy_tree(box.toy_tree("5.0.7"), box / "openmpi-5.0.7");
  os::copy_tree(box.toy_tree("4.1.4"), box / "site/checkout");
  put(box / "site/own.yaml", "installs: [openmpi-5.0.7, checkout]");
  CHECK(column(box.json({"sync", "--dry-run", "--profile", "site/own.yaml"})["installs"], "name") ==
        Strings{"5.0.7", "git-checkout"});
}

TEST_CASE("a libdir after `--` holds beside --with", "[profile]") {
  const Sandbox box;
  const auto ucx = box.fake_ucx();
  fs::rename(ucx / "lib", ucx / "elsewhere");
  const auto libdir = fmt::format("--with-ucx-libdir={}", ucx / "elsewhere");
  FakeSite::Plan{box.json({"plan", "4.1.4", "--with", "ucx=./ucx", "--", libdir})}.has({libdir});
}

TEST_CASE("slips in --with are refused", "[profile]") {
  const Sandbox box;
  box.ompiup({"plan", "4.1.4", "--with", "UCX", "--without", "ucx"}).fails(2, "both --with and --without");
  box.ompiup({"plan", "4.1.4", "--with", "ucx="}).fails(2, "`--with ucx=` has no value");
}

TEST_CASE("an option with a space for its `=` stops the install", "[profile]") {
  const Sandbox box;
  box.profile("configure: [--with-ucx /usr]");
  box.try_install().fails(4, "as `--name=value`");
}

} // namespace
} // namespace ompiup::test
