#include "harness/toy_site.hpp"
#include "os/hash.hpp"

#include <sched.h>
#include <sys/mount.h>

#include <csignal>

// A root deletes only what it can show to be its own and unused, and drops nothing that a person wrote.
namespace ompiup::test {
namespace {

// In a mount namespace of this test's own.
class BindMount {
public:
  BindMount(const fs::path& source, fs::path target) : m_target(std::move(target)) {
    fs::create_directories(source);
    fs::create_directories(m_target);
    REQUIRE(unshare(CLONE_NEWNS) == 0);
    REQUIRE(mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr) == 0);
    REQUIRE(mount(source.c_str(), m_target.c_str(), nullptr, MS_BIND, nullptr) == 0);
  }
  BindMount(const BindMount&) = delete;
  BindMount& operator=(const BindMount&) = delete;
  ~BindMount() { umount2(m_target.c_str(), MNT_DETACH); }

private:
  fs::path m_target;
};

std::string kept_text(const Sandbox& box) { return box.shell("find root/.store/.kept -type f -exec cat {} +").out; }

TEST_CASE_METHOD(ToySite, "a copy of a root cannot change the original's prefix, and the moved root can",
                 "[deleting]") {
  prefix = box / "opt/x";
  box.profile("keep: 1\nmodules: {dir: ./modules}");
  install({"--prefix", prefix.string()});
  install({"--force"});
  box.profile("keep: 0\nmodules: {dir: ./modules}");
  box.shell("cp -a root copy").succeeds();
  const auto before = snapshot(box / "opt");
  const auto try_in_copy = [&](const std::string& words) {
    box.ompiup({"remove", "x", "--root", "copy"}).fails(1, words);
    box.ompiup({"rollback", "x", "--root", "copy"}).fails(1, words);
    box.ompiup({"gc", "--root", "copy"}).fails(0, words);
    try_install({"--force", "--root", "copy"}).fails(1, words);
    CHECK(snapshot(box / "opt") == before);
  };
  try_in_copy("is a copy");
  try_install({"--root", "other", "--prefix", prefix.string()}).fails(4, "belongs to the root");
  fs::rename(box.root(), box / "moved");
  try_in_copy("cannot be seen");
  box.json({"remove", "x", "--root", "moved"});
  CHECK_FALSE(os::is_present(prefix));
}

TEST_CASE_METHOD(ToySite, "gc keeps a library whose users it cannot see, or that is not all its own", "[deleting]") {
  offer_ucx();
  const Strings with_ucx{"--with", "ucx=build:1.15.0"};
  SECTION("an unmounted prefix") {
    install({"--with", "ucx=build:1.15.0", "--prefix", "opt/x"});
    fs::rename(box / "opt", box / "away");
    box.ompiup({"gc"}).fails(0, "cannot be seen");
    box.ompiup({"remove", "x"}).fails(1, "mount its file system");
    CHECK_FALSE(os::is_present(box / "opt"));
  }
  SECTION("a moved root") {
    install(with_ucx);
    box.shell("mv root moved; $OMPIUP gc --root moved; mv moved root").succeeds();
  }
  SECTION("a copy of the install") {
    install(with_ucx);
    box.shell("cp -a root/x root/x.bak; $OMPIUP remove x; $OMPIUP gc").succeeds();
  }
  SECTION("a file that was added to it") {
    install(with_ucx);
    put(libraries().at(0) / "etc/ucx.conf", "mine");
    box.shell("$OMPIUP remove x; $OMPIUP gc").fails(0, "etc/ucx.conf");
  }
  CHECK(libraries().size() == 1);
}

TEST_CASE_METHOD(ToySite, "a dry run leaves what a killed run left, and lists what gc then takes", "[deleting]") {
  install();
  put(checkout / "configure", "touch \"$HOME/started\"; sleep 60\n");
  fs::create_directories(box / "home");
  {
    Background run(box.command(install_arguments({})));
    REQUIRE(eventually([&] { return os::is_file(box / "home/started"); }));
    CHECK(box.json({"gc", "--dry-run"})["removed"].empty());
    kill(run.pid(), SIGKILL);
    run.wait();
  }
  const auto before = snapshot(box.path(), Times::compared);
  const auto listed = box.json({"gc", "--dry-run"})["removed"];
  box.json({"plan", checkout.string(), "--name", "x"});
  box.ompiup({"rebuild", "--all", "--dry-run", "--replace"}).succeeds();
  CHECK(snapshot(box.path(), Times::compared) == before);
  CHECK(listed.size() == 2);
  CHECK(box.json({"gc"})["removed"] == listed);
  CHECK(os::expand_glob(box.root() / ".store/x", ".staging-*").empty());
}

TEST_CASE_METHOD(ToySite, "gc for one root keeps the downloads that another root or a moved lock needs", "[deleting]") {
  const std::string snapshot = "v5.0.x-202601010000-aaaaaaa";
  const auto archive = box.toy("5.0.8rc1", "night", snapshot);
  os::copy_entry(archive, box / fmt::format("mirror/openmpi-{}.tar.bz2", snapshot));
  put(box / "site/ompiup.yaml", "sources: {mirrors: ../mirror}\ninstalls: [{spec: 'nightly:v5.0.x', name: x}]");
  box.json({"sync", "--profile", "site/ompiup.yaml"});
  os::remove_tree(box / "mirror");
  const bool root_stays = GENERATE(true, false);
  if (!root_stays) {
    box.json({"remove", "x"});
  }
  box.shell(fmt::format("mv site renamed; touch -d '40 days ago' {}/sources-v1/*; $OMPIUP gc --root other", cache))
      .fails(0, "cannot be seen");
  box.json({"sync", "--profile", "renamed/ompiup.yaml"});
  CHECK(rebuild({"--force", "--replace", "--profile", "renamed/ompiup.yaml"}) == "built");

  box
      .shell(fmt::format(
          "$OMPIUP remove x; rm -r renamed {0}/claims-v1/* {0}/locks-v1/*; touch -d '40 days ago' {0}/sources-v1/*",
          cache))
      .succeeds();
  CHECK(column(box.json({"gc"})["removed"], "what") == Strings{"download"});
}

TEST_CASE_METHOD(ToySite, "gc takes what a removal could not delete, in the root or beside a prefix", "[deleting]") {
  require_root();
  const bool is_in_root = GENERATE(true, false);
  if (!is_in_root) {
    prefix = box / "opt/x";
  }
  box.shell("chown -R 7001 .").succeeds();
  box.become(7001, 7001);
  install({"--prefix", prefix.string()});
  // As on NFS while a job has them open, the files in this directory cannot be deleted.
  REQUIRE(chown((prefix / "etc").c_str(), 0, 0) == 0);
  box.ompiup({"remove", "x"}).succeeds();
  CHECK(box.shell("find . -path '*/.condemned-1/*' -type f -printf '%h\n' | xargs -n1 basename | sort -u").out ==
        "etc\n");
  box.shell("chown -R 7001 .").succeeds();
  CHECK_THAT(box.json({"gc", "--dry-run"}).dump(), Contains(".condemned-1"));
  CHECK_THAT(box.json({"gc"}).dump(), Contains(".condemned-1"));
  CHECK(box.shell("find . -name '.condemned-*' -o -path '*/.store/x' -o -name 'x@x'").out.empty());
}

TEST_CASE_METHOD(ToySite, "gc takes from the cache only what has a name that ompiup gives", "[deleting]") {
  for (const char* file : {"jobs-v1/mine/file", "bisect-v1/mine/file", "binaries-v1/my-backup.tar.zst"}) {
    put(cache / file, "mine");
  }
  box.shell(fmt::format("touch -d '40 days ago' {}/*/*", cache)).succeeds();
  CHECK(box.json({"gc"})["removed"].empty());
}

TEST_CASE_METHOD(ToySite, "nothing that is mounted in a tree is moved or deleted", "[deleting]") {
  require_root();
  box.profile("keep: 1");
  install();
  install({"--mca", "btl=self"});
  box.profile("keep: 0");
  put(box / "data/results", "mine");
  SECTION("the live tree") {
    const BindMount mounted(box / "data", prefix / "my data");
    CHECK(install({"--mca", "btl=self"}) == "unchanged");
    try_install({"--mca", "btl=self,tcp"}).fails(4, "is mounted on");
    box.ompiup({"rollback", "x"}).fails(4, "is mounted on");
    box.ompiup({"remove", "x"}).fails(4, "is mounted on");
  }
  SECTION("an old generation") {
    const BindMount mounted(box / "data", box.root() / ".store/x/1/data");
    box.ompiup({"gc"}).fails(0, "is mounted on");
  }
  SECTION("the prefix itself") {
    const BindMount mounted(box / "empty", box / "opt/y");
    box.ompiup({"install", checkout.string(), "--prefix", "opt/y"}).fails(4, "is a mount point");
  }
  CHECK(os::read_file(box / "data/results") == "mine");
}

TEST_CASE_METHOD(ToySite, "adoption carries the links in etc, and names other software", "[deleting]") {
  prefix = box / "opt/x";
  box.build_by_hand("4.1.2", prefix);
  fs::create_directories(box / "site-etc");
  fs::create_symlink(box / "site-etc", prefix / "etc/site");
  fs::create_symlink("/on/the/nodes/only", prefix / "etc/hosts");
  put(prefix / "include/hdf5.h", "");
  put(prefix / "share/fftw/wisdom", "");
  const auto said = try_install({"--prefix", prefix.string()}).succeeds().err;
  CHECK_THAT(said, Contains("include/hdf5.h") && Contains("share/fftw") && !Contains("mpi.h"));
  install({"--mca", "btl=self"});
  CHECK(os::link_target(prefix / "etc/site") == box / "site-etc");
  CHECK(os::link_target(prefix / "etc/hosts") == "/on/the/nodes/only");
}

TEST_CASE_METHOD(ToySite, "gc goes by the keep of a listed install's own entry", "[deleting]") {
  const auto list = [&](int keep) {
    box.profile(fmt::format("keep: 0\ninstalls: [{{spec: {}, name: x, keep: {}}}]", checkout, keep));
  };
  list(5);
  for (const char* text : {"1", "2", "3"}) {
    put(checkout / "NOTE", text);
    box.json({"sync"});
  }
  CHECK(box.json({"gc"})["removed"].empty());
  box.profile("keep: 0");
  CHECK(box.json({"gc"})["removed"].empty());
  list(1);
  CHECK(column(box.json({"gc"})["removed"], "what") == Strings{"x@1"});
}

TEST_CASE_METHOD(ToySite, "fetch overwrites nothing in a mirror", "[deleting]") {
  const auto archive = box.toy("4.1.4");
  put(box / "etc/recipes.d/releases.yaml", fmt::format("releases: {{4.1.4: {}}}", os::hash_file(archive)));
  const Strings fetch{"fetch", "4.1.4", "--mirror", fs::path(archive).parent_path().string(), "--to", "out"};
  const auto [name, code] = GENERATE(table<std::string, int>(
      {{"openmpi-4.1.4.tar.bz2", 1}, {"build-openmpi-4.1.4.json", 1}, {"software/ompi/releases.json", 0}}));
  put(box / "out" / name, R"({"series": [{"releases": ["9.9.9"]}]})");
  box.ompiup(fetch).fails(code, name);
  CHECK(os::read_file(box / "out" / name) == R"({"series": [{"releases": ["9.9.9"]}]})");
  fs::remove(box / "out" / name);
  box.json(fetch);
  box.json(fetch);
  CHECK_THAT(os::read_file(box / "out/software/ompi/releases.json"), Contains("4.1.4"));
}

TEST_CASE_METHOD(ToySite, "each edit of a module is kept", "[deleting]") {
  install();
  for (const char* edit : {"first edit", "second edit", "third edit"}) {
    box.shell(fmt::format("sed -i '$a# {}' root/modulefiles/openmpi/x", edit)).succeeds();
    put(checkout / "NOTE", note() == "first" ? "second" : "first");
    install();
  }
  put(prefix / ".ompiup/module.lua~", "my backup");
  box.json({"remove", "x"});
  CHECK_THAT(kept_text(box),
             Contains("first edit") && Contains("second edit") && Contains("third edit") && Contains("my backup"));
}

TEST_CASE_METHOD(ToySite, "the default changes one line of .version, and says when Lmod will not read it",
                 "[deleting]") {
  install();
  box.json({"install", checkout.string(), "--name", "y"});
  box.json({"default", "x"});
  const auto marker = box.root() / "modulefiles/openmpi/.version";
  append_to(marker, "module-alias openmpi/stable openmpi/x\n");
  CHECK(box.json({"default", "y"})["installs"][0]["default"] == true);
  CHECK_THAT(os::read_file(marker), Contains("ModulesVersion \"y\"") && Contains("module-alias") && !Contains("\"x\""));
  box.json({"remove", "y"});
  CHECK_THAT(os::read_file(marker), Contains("module-alias") && !Contains("ModulesVersion"));

  box.json({"install", checkout.string(), "--name", "z"});
  const auto modulerc = marker.parent_path() / ".modulerc.lua";
  put(modulerc, "");
  const auto fix = box.json({"default", "x"})["findings"][0]["fix"].get<std::string>();
  const auto loaded = [&] {
    return trim(
        box.shell(module_system("lmod") + "module use root/modulefiles; module load openmpi; basename $MPI_HOME")
            .succeeds()
            .out);
  };
  CHECK(loaded() == "z");
  put(modulerc, fix.substr(fix.find("module_version")));
  CHECK(loaded() == "x");
}

TEST_CASE_METHOD(ToySite, "a setting that is added while a reinstall is checked is named", "[deleting]") {
  install();
  box.profile(fmt::format(
      "checks: {{skip: [], commands: 'echo btl_tcp_if_include = ib7 >>{}/etc/openmpi-mca-params.conf'}}", prefix));
  try_install({"--force"}).fails(0, "no longer in effect").fails(0, "btl_tcp_if_include = ib7");
  CHECK_THAT(kept_text(box), Contains("ib7"));
}

TEST_CASE_METHOD(ToySite, "publish names the carried edits that its generation lacks", "[deleting]") {
  install();
  install({"--force", "--no-publish"});
  append_to(prefix / "etc/openmpi-mca-params.conf", "btl_tcp_if_include = eth7\n");
  put(prefix / "etc/myhosts", "node1\n");
  install({"--mca", "btl=self"});
  box.ompiup({"publish", "x@2"}).fails(0, "btl_tcp_if_include = eth7").fails(0, "etc/myhosts");
}

TEST_CASE_METHOD(ToySite, "an edit in a built library's etc stays", "[deleting]") {
  offer_ucx();
  install({"--with", "ucx=build:1.15.0"});
  append_to(libraries().at(0) / "etc/ucx.conf", "UCX_TLS=rc\n");
  install({"--with", "ucx=build:1.15.0"});
  CHECK_THAT(os::read_file(libraries().at(0) / "etc/ucx.conf"), Contains("UCX_TLS=rc"));
}

TEST_CASE_METHOD(ToySite, "a root that was deleted finds its prefix again", "[deleting]") {
  install({"--prefix", "opt/x"});
  os::remove_tree(box.root());
  CHECK(install({"--prefix", "opt/x"}) == "unchanged");
  CHECK(column(box.json({"list"})["installs"], "name") == Strings{"x"});
}

TEST_CASE_METHOD(ToySite, "a lock keeps its comments, and fetch moves no other profile's pin", "[deleting]") {
  const auto add_nightly = [&](const std::string& snapshot) {
    os::copy_entry(box.toy("5.0.8rc1", snapshot, snapshot), box / fmt::format("mirror/openmpi-{}.tar.bz2", snapshot));
  };
  for (const char* directory : {"a", "b"}) {
    put(box / directory / "ompiup.yaml", "sources: {mirrors: ../mirror}\ninstalls: ['nightly:v5.0.x']");
  }
  add_nightly("v5.0.x-202601010000-aaaaaaa");
  box.json({"fetch", "--to", "out", "--profile", "a/ompiup.yaml"});
  append_to(box / "out/ompiup.lock", "# tested by the solver group\n");
  add_nightly("v5.0.x-202601020000-bbbbbbb");
  box.ompiup({"fetch", "--to", "a", "--profile", "b/ompiup.yaml"}).fails(1, "aaaaaaa");
  CHECK_THAT(os::read_file(box / "a/ompiup.lock"), !Contains("bbbbbbb"));
  box.ompiup({"fetch", "--to", "out", "--profile", "b/ompiup.yaml"}).fails(0, "which replaces it");
  CHECK_THAT(os::read_file(box / "out/ompiup.lock"), Contains("bbbbbbb") && Contains("# tested by the solver group"));
}

TEST_CASE_METHOD(ToySite, "a copy of an install is not an install", "[deleting]") {
  install();
  box.shell("cp -a root/x root/x.bak").succeeds();
  CHECK(box.json({"verify", "--all"})["ok"] == true);
  box.ompiup({"remove", "x.bak"}).fails(1, "is a copy of another install");
  box.shell("$OMPIUP rebuild x; cp -a root/.store/x root/.store/y").succeeds();
  box.ompiup({"remove", "y"}).fails(1, "is a copy");
  CHECK(os::is_file(box.root() / "modulefiles/openmpi/x"));
}

TEST_CASE("a link that cannot be deleted does not cost its target's files", "[deleting]") {
  require_root();
  const Sandbox box;
  put(box / "target/file", "mine");
  box.shell("mkdir fixed && ln -s ../target fixed/link && chmod 755 . fixed && chown -R 4242 target").succeeds();
  REQUIRE(seteuid(4242) == 0);
  CHECK_THROWS(os::remove_tree(box / "fixed/link"));
  REQUIRE(seteuid(0) == 0);
  CHECK(os::is_file(box / "target/file"));
}

TEST_CASE_METHOD(ToySite, "a private directory stays private when its files are carried or kept", "[deleting]") {
  install();
  box.shell("cd root/x && mkdir -m 700 etc/private share/private && touch etc/private/key share/private/key")
      .succeeds();
  install({"--mca", "btl=self"});
  CHECK(os::is_file(prefix / "etc/private/key"));
  box.json({"rollback", "x"});
  box.json({"remove", "x"});
  const auto modes = words(box.shell("find root -name private -printf '%m '").succeeds().out);
  CHECK(std::set(modes.begin(), modes.end()) == std::set<std::string>{"700"});
}

} // namespace
} // namespace ompiup::test
