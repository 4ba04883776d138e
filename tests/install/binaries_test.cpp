#include "harness/toy_site.hpp"
#include "os/hash.hpp"
#include "os/lock.hpp"

// Whatever the sequence of commands, the live tree holds the binaries that were last asked for.
namespace ompiup::test {
namespace {

// Runs the command, and makes `change` after it has planned and before it has the lock of `x`.
int run_after_waiting(const Sandbox& box, const Strings& arguments, const std::function<void()>& change) {
  fs::create_directories(box.root() / ".store/.locks");
  auto lock = os::Lock::try_acquire(box.root() / ".store/.locks/x");
  Background run(box.command(arguments));
  REQUIRE(eventually([&] { return has_text(run.output(), "is being changed by"); }));
  change();
  lock.reset();
  return run.wait();
}

TEST_CASE_METHOD(ToySite, "new settings keep the binaries of a forced rebuild", "[binaries]") {
  hide("old");
  install({"--mca", "btl=self"});
  install({"--mca", "btl=self,tcp"});
  hide("new");
  CHECK(rebuild({"--force"}) == "built");
  hide("never built");
  for (const char* setting : {"btl=self,vader", "btl=self"}) {
    CHECK(install({"--mca", setting}) == "restored");
    CHECK(hidden() == "new");
  }
}

TEST_CASE_METHOD(ToySite, "binaries that were rolled back come back neither from the shelf nor from the cache",
                 "[binaries]") {
  box.use_binary_cache();
  hide("good");
  install();
  hide("bad");
  install({"--force"});
  box.json(GENERATE(Strings{"rollback", "x"}, Strings{"publish", "x@1"}));
  hide("good");
  SECTION("new settings") { CHECK(install({"--mca", "btl=self"}) == "restored"); }
  SECTION("a rebuild") { rebuild(); }
  SECTION("a repair") {
    fs::remove(prefix / "lib/libmpi.so");
    install();
  }
  SECTION("another source and back") {
    put(checkout / "NOTE", "second");
    install();
    put(checkout / "NOTE", "first");
    CHECK(install() == "restored");
    CHECK(note() == "first");
  }
  SECTION("a removal") {
    box.json({"remove", "x"});
    install();
  }
  CHECK(hidden() == "good");
}

TEST_CASE_METHOD(ToySite, "a tree that failed its checks is built again", "[binaries]") {
  box.use_binary_cache();
  box.profile("checks: {skip: []}");
  box.environment().set("TOY_FAULT", "sum");
  try_install().fails(5, "reduce-scatter");
  box.environment().unset("TOY_FAULT");
  CHECK(box.json({"plan", checkout.string(), "--name", "x"})["decision"] == "compile");
  CHECK(install() == "built");
}

TEST_CASE_METHOD(ToySite, "a source that changes while the install waits is known by what was compiled", "[binaries]") {
  box.use_binary_cache();
  const bool is_archive = GENERATE(false, true);
  const auto spec = is_archive ? box / "openmpi-4.1.4.tar.bz2" : checkout;
  const auto make_it = [&](const std::string& text) {
    if (is_archive) {
      os::copy_entry(box.toy("4.1.4", text), spec);
    } else {
      put(checkout / "NOTE", text);
    }
  };
  const Strings command{"install", spec.string(), "--name", "x"};
  make_it("first");
  CHECK(run_after_waiting(box, command, [&] { make_it("edited"); }) == 0);
  CHECK(note() == "edited");
  make_it("first");
  box.json({"remove", "x"});
  box.json(command);
  CHECK(note() == "first");
}

TEST_CASE_METHOD(ToySite, "an archive that is replaced after its checksum was checked is not built", "[binaries]") {
  const auto archive = box / "openmpi-4.1.4.tar.bz2";
  os::copy_entry(box.toy("4.1.4", "summed"), archive);
  CHECK(run_after_waiting(box, {"install", archive.string(), "--name", "x", "--sha256", os::hash_file(archive)},
                          [&] { os::copy_entry(box.toy("4.1.4", "other"), archive); }) == 3);
  CHECK_FALSE(os::is_present(prefix));
}

TEST_CASE_METHOD(ToySite, "what a checkout links to is part of its source", "[binaries]") {
  fs::remove(checkout / "NOTE");
  put(box / "outside/real", "one");
  SECTION("a file") { fs::create_symlink(box / "outside/real", checkout / "NOTE"); }
  SECTION("a directory, in which one link leads further and one loops") {
    fs::create_directories(box / "linked");
    fs::create_symlink("../outside/real", box / "linked/NOTE");
    fs::create_symlink(box.path(), box / "linked/up");
    fs::create_symlink(box / "linked", checkout / "extra");
  }
  install();
  CHECK(install() == "unchanged");
  put(box / "outside/real", "two");
  box.ompiup({"rebuild", "x"}).fails(4, "no longer holds the source");
  CHECK(install() == "built");
  CHECK(note() == "two");
}

TEST_CASE_METHOD(ToySite, "an archive whose compression's checksum is wrong is refused", "[binaries]") {
  // Each case spoils the stored checksum, which the padding keeps far behind the last file.
  const auto [compressor, from_end] =
      GENERATE(table<std::string, std::size_t>({{"gzip", 8}, {"bzip2", 3}, {"xz", 28}}));
  CAPTURE(compressor);
  box.shell(fmt::format("(tar -C {} -c {}; head -c 400000 /dev/zero) | {} >source.tar", checkout.parent_path(),
                        checkout.filename(), compressor))
      .succeeds();
  auto bytes = os::read_file(box / "source.tar");
  bytes[bytes.size() - from_end] ^= 1;
  put(box / "source.tar", bytes);
  box.ompiup({"install", "./source.tar"}).fails(3, "source.tar` is truncated");
}

TEST_CASE_METHOD(ToySite, "a file that the build's arguments name is part of the build", "[binaries]") {
  const auto profile =
      GENERATE(as<std::string>(), "configure: --with-platform=FILE", "configure: --with-platform=OUTER",
               "compiler: {cflags: '@FILE'}", "compiler: {ldflags: '-Wl,@FILE'}", "compiler: {cflags: '@NESTING'}",
               "compiler: {cc: ./wrapper}", "compiler: {cc: ./includer}", "build: {env: {CPPFLAGS: '-include FILE'}}");
  CAPTURE(profile);
  box.use_binary_cache();
  const auto file = box / "flags";
  const auto* flag = has_text(profile, "-Wl,@") ? "-soname=" : "-Wl,-rpath,/";
  put(file, fmt::format("{}one\n", flag));
  put(box / "outer", "if true; then . \"$(dirname \"$0\")/flags\"; fi\n");
  put(box / "includer", fmt::format("#!/bin/sh\nexec gcc -imacros {} \"$@\"\n", file));
  put(box / "nesting", fmt::format("@{}\n", file));
  put(box / "wrapper", "#!/bin/sh\nexec gcc $(cat \"$(dirname \"$0\")/flags\") \"$@\"\n");
  box.profile(replace_all(replace_all(replace_all(profile, "FILE", file.string()), "OUTER", (box / "outer").string()),
                          "NESTING", (box / "nesting").string()));
  install();
  CHECK(install() == "unchanged");
  put(file, fmt::format("{}two\n", flag));
  CHECK(rebuild({"--dry-run"}) == "built");
  CHECK(install() == "built");
}

TEST_CASE_METHOD(ToySite, "a file that a flag has the build write is no input", "[binaries]") {
  for (const char* outcome : {"built", "unchanged"}) {
    CHECK(install({"--", fmt::format("LDFLAGS=-Wl,-Map={}", box / "link.map")}) == outcome);
  }
}

TEST_CASE_METHOD(ToySite, "rebuild does not undo a rollback without --force", "[binaries]") {
  install();
  box.profile("configure: --enable-ipv6");
  install();
  box.json({"rollback", "x"});
  CHECK(rebuild() == "unchanged");
  CHECK(rebuild({"--force"}) == "built");
}

TEST_CASE_METHOD(ToySite, "sync refuses nested prefixes before any build", "[binaries]") {
  box.profile(fmt::format("installs: [{{spec: {0}, name: a, prefix: opt/a}}, {{spec: {0}, name: b, prefix: opt/a/b}}]",
                          checkout));
  box.ompiup({"sync", "--dry-run"}).fails(2, "is inside");
  box.ompiup({"sync"}).fails(2, "is inside");
}

TEST_CASE_METHOD(ToySite, "a named file that changes during the build stops it", "[binaries]") {
  put(box / "platform", "one");
  put(checkout / "configure", replace_all(os::read_file(checkout / "configure"), "env >build-environment",
                                          fmt::format("env >build-environment; echo two >{}", box / "platform")));
  try_install({"--", fmt::format("--with-platform={}", box / "platform")}).fails(4, "changed while the build");
  CHECK_FALSE(os::is_present(prefix));
}

TEST_CASE_METHOD(ToySite, "a tree is repaired after a rollback to the same plan", "[binaries]") {
  install();
  rebuild();
  box.json({"rollback", "x"});
  fs::remove(prefix / "lib/libmpi.so");
  CHECK(install() != "unchanged");
  CHECK(os::is_present(prefix / "lib/libmpi.so"));
}

TEST_CASE_METHOD(ToySite, "plan and the dry runs give the refusal that the real run gives", "[binaries]") {
  box.profile(fmt::format("installs: [{{spec: {}, name: x}}]", checkout));
  put(prefix / "stray", "");
  const auto planned = box.json({"plan", checkout.string(), "--name", "x"});
  const auto dry = box.ompiup({"--json", "sync", "--dry-run"}).fails(4, "other files").json()["installs"][0];
  const auto real = box.ompiup({"--json", "sync"}).fails(4, "other files").json()["installs"][0];
  CHECK(planned["action"] == "fail");
  CHECK(dry["reasons"] == planned["reasons"]);
  CHECK(dry["error"] == real["error"]);
}

TEST_CASE_METHOD(ToySite, "a library is built again for another build.env", "[binaries]") {
  offer_ucx();
  for (const char* flags : {"-DONE", "-DONE", "-DTWO"}) {
    box.profile(fmt::format("build: {{env: {{CPPFLAGS: {}}}}}", flags));
    install({"--with", "ucx=build:1.15.0"});
  }
  CHECK(lines(os::read_file(box / "ucx-builds")) == Strings{"with -DONE", "with -DTWO"});
}

TEST_CASE_METHOD(ToySite, "a change of the recipe's module variables is published", "[binaries]") {
  install();
  put(box / "etc/recipes/environment.yaml",
      os::read_file(source_directory() / "recipes/environment.yaml") + "  - {name: SITE_MPI, value: '{{tree}}'}\n");
  CHECK(install() == "restored");
  CHECK_THAT(os::read_file(box.root() / "modulefiles/openmpi/x.lua"), Contains("SITE_MPI"));
}

TEST_CASE_METHOD(ToySite, "rebuild refuses to differ for want of a profile or of its source", "[binaries]") {
  SECTION("a profile") {
    put(box / "site.yaml",
        GENERATE("build: {env: {CPPFLAGS: -DSITE}}", "features: {fortran: no}\ncompiler: {cflags: -O1}"));
    install({"--profile", "site.yaml"});
    box.ompiup({"rebuild", "x"}).fails(4, "--replace");
    CHECK(rebuild({"--profile", "site.yaml"}) == "built");
  }
  SECTION("a branch") {
    const auto git = fmt::format("git -C {} -c user.name=t -c user.email=t@test", checkout);
    box.shell(fmt::format("{0} init -qb stable; {0} add -A; {0} commit -qm one", git)).succeeds();
    install();
    box.shell(fmt::format("{0} checkout -qb other; echo other >{1}/NOTE; {0} commit -qam two", git, checkout))
        .succeeds();
    box.ompiup({"rebuild", "--all"}).fails(4, "no longer holds the source");
    CHECK(note() == "first");
  }
}

TEST_CASE_METHOD(ToySite, "rebuild keeps what --like took from a tree that is gone", "[binaries]") {
  box.build_by_hand("4.1.2", box / "old", "--enable-mpi-cxx");
  put(box / "old/etc/openmpi-mca-params.conf", "btl = self\n");
  install({"--like", "old"});
  os::remove_tree(box / "old");
  CHECK(rebuild() == "built");
  CHECK_THAT(os::read_file(prefix / "share/configure-line"), Contains("--enable-mpi-cxx"));
  CHECK_THAT(os::read_file(prefix / "etc/openmpi-mca-params.conf"), Contains("btl = self"));
}

TEST_CASE_METHOD(ToySite, "a pin that was made for another repository is named", "[binaries]") {
  box
      .shell(fmt::format(
          "git='git -c user.name=t -c user.email=t@test'; cp -a {} origin; cd origin; $git init -qb main; $git add -A; "
          "$git commit -qm one; $git clone -q . ../fork; cd ../fork; printf fork >NOTE; $git commit -qam two",
          checkout))
      .succeeds();
  const auto use = [&](const char* repository) {
    box.profile(fmt::format("sources: {{git: ./{}}}\ninstalls: [{{spec: 'git:main', name: x}}]", repository));
  };
  use("origin");
  box.json({"sync"});
  use("fork");
  box.ompiup({"sync"}).fails(0, "`ompiup sync --update x` moves the pin");
  box.json({"sync", "--update", "x"});
  CHECK(note() == "fork");
  CHECK_FALSE(contains(column(box.json({"sync"})["findings"], "id"), "stale-pin"));
}

TEST_CASE_METHOD(ToySite, "an older release does not replace a nightly in silence", "[binaries]") {
  const std::string snapshot = "v5.0.x-202601010000-aaaaaaa";
  os::copy_entry(box.toy("5.0.8rc1", "", snapshot), box / fmt::format("mirror/openmpi-{}.tar.bz2", snapshot));
  box.json({"install", "nightly:" + snapshot, "--mirror", "mirror", "--name", "x"});
  box.ompiup({"install", box.toy("5.0.1"), "--name", "x"}).fails(4, "version: 5.0.8rc1 -> 5.0.1");
}

TEST_CASE_METHOD(ToySite, "a relative prefix after `--` means the same to a rebuild from elsewhere", "[binaries]") {
  box.fake_ucx();
  install({"--", "--with-ucx=ucx"});
  CHECK_THAT(box.shell("cd home && $OMPIUP rebuild x --dry-run").succeeds().out,
             Contains(": a rebuild was asked for\n"));
}

// It compiles the checks' programs only with $LICENCE set.
constexpr const char* k_licensed_compiler =
    "#!/bin/sh\ncase $* in *check.c*) test -n \"$LICENCE\" || exit 1 ;; esac\nexec gcc \"$@\"\n";

TEST_CASE_METHOD(ToySite, "verify and export have the build.env of the install's release", "[binaries]") {
  put(box / "cc", k_licensed_compiler);
  const std::string profile = "checks: {skip: []}\ncompiler: {cc: ./cc}\n";
  box.profile(profile + "overrides: [{when: '<5', build: {env: {LICENCE: here}}}]\n");
  install();
  box.ompiup({"verify", "x"}).succeeds();
  box.ompiup({"export", "x", "--as", "tar", "-o", "x.tar.zst"}).succeeds();
  box.profile(profile);
  box.ompiup({"verify", "x"}).fails(5, "checks failed");
}

TEST_CASE_METHOD(ToySite, "verify and export go by the entry that lists the install", "[binaries]") {
  put(box / "cc", k_licensed_compiler);
  const auto list = [&](const std::string& keys) {
    box.profile(fmt::format("checks: {{skip: []}}\ncompiler: {{cc: ./cc}}\ninstalls: [{{spec: {}, name: x, {}}}]\n",
                            box.toy("4.1.4"), keys));
  };
  list("build: {env: {LICENCE: here}}");
  box.ompiup({"sync"}).succeeds();
  box.ompiup({"verify", "--all"}).succeeds();
  box.ompiup({"export", "x", "--as", "tar", "-o", "x.tar.zst"}).succeeds();
  list("");
  box.ompiup({"verify", "x"}).fails(5, "checks failed");
  list("checks: {skip: all}");
  box.ompiup({"verify", "x"}).succeeds();
}

TEST_CASE_METHOD(ToySite, "a second path to the root changes nothing for an install on a built library", "[binaries]") {
  offer_ucx();
  install({"--with", "ucx=build"});
  fs::create_symlink(box.root(), box / "link");
  CHECK(install({"--with", "ucx=build", "--root", "link"}) == "unchanged");
}

} // namespace
} // namespace ompiup::test
