#include "harness/sandbox.hpp"
#include "harness/server.hpp"
#include "os/hash.hpp"

namespace ompiup::test {
namespace {

// Toy releases and nightlies behind a loopback server, which stands in for upstream.
struct Synced {
  Sandbox box;
  Server server{box / "www"};

  Synced() {
    publish_releases({"4.1.4", "5.0.7"});
    publish_nightly("202601010000-aaaaaaa");
  }

  void publish_releases(const Strings& versions) const {
    std::string sums;
    for (const auto& version : versions) {
      os::copy_entry(box.toy(version),
                     box / fmt::format("www/release/open-mpi/v{}/openmpi-{}.tar.bz2", version.substr(0, 3), version));
      sums += fmt::format("  {}: {}\n", version, os::hash_file(box.toy(version)));
    }
    put(box / "etc/recipes/releases.yaml",
        fmt::format(
            "downloads: {0}\nsite: {0}\noldest: '1.4'\nbranches: {{main: 6.1.0a1, v5.0.x: 5.0.7}}\nreleases:\n{1}",
            server.url(), sums));
  }

  void publish_nightly(const std::string& stamp) const {
    const auto name = "v5.0.x-" + stamp;
    os::remove_tree(box / "www/nightly");
    os::copy_entry(box.toy("5.0.9rc1", stamp, name),
                   box / fmt::format("www/nightly/open-mpi/v5.0.x/openmpi-{}.tar.bz2", name));
    put(box / "www/nightly/open-mpi/v5.0.x/latest_snapshot.txt", name);
  }

  void lists(const std::string& text) const {
    box.profile("checks: {skip: all}\nsources: {upstream: true, retries: 0}\n" + text);
  }

  std::string outcomes(Strings arguments = {}, const std::string& key = "outcome") const {
    arguments.insert(arguments.begin(), "sync");
    Strings said;
    const auto report = box.json(arguments);
    for (const auto& install : report["installs"]) {
      said.push_back(fmt::format("{} {}", install["name"].get<std::string>(), install[key].get<std::string>()));
    }
    return join(said, ", ");
  }

  std::string lock() const { return os::read_file(box / "ompiup.lock"); }
};

TEST_CASE_METHOD(Synced, "the profile's default follows its series, and a slip in it stops the sync", "[sync]") {
  const auto default_module = [&] {
    return box
        .shell(fmt::format("{}module use {}/modulefiles; module load openmpi; basename $MPI_HOME",
                           module_system("lmod"), box.root()))
        .out;
  };
  lists("default: 5.0.8\ninstalls: [4.1.4, 5.0]");
  box.ompiup({"sync"}).fails(2, "ompiup.yaml:3: the default `5.0.8` is neither listed nor installed");
  lists("default: 5.0\ninstalls: [4.1.4, 5.0]");
  outcomes();
  CHECK(default_module() == "5.0.7\n");
  lists("default: openmpi/4.1.4\ninstalls: [4.1.4, 5.0]");
  outcomes({"--dry-run"});
  CHECK(default_module() == "5.0.7\n");
  CHECK(outcomes() == "4.1.4 unchanged, 5.0.7 unchanged");
  CHECK(default_module() == "4.1.4\n");
  box.ompiup({"default", "5.0.7"}).fails(0, "makes `4.1.4` the default again");
}

TEST_CASE_METHOD(Synced, "pruning removes only what this profile made, and nothing after a failure", "[sync]") {
  lists("installs: [5.0.7, 4.1.4, {spec: 4.1.4, name: taken-over}, {spec: 4.1.4, name: chosen}]");
  outcomes();
  box.ompiup({"install", "4.1.4", "--name", "by-hand"}).succeeds();
  box.ompiup({"install", "4.1.4", "--name", "taken-over", "--mca", "btl=self"}).succeeds();
  put(box / "other.yaml", "extends: ./ompiup.yaml\ninstalls: [{spec: 4.1.4, name: of-other}]");
  outcomes({"--profile", "other.yaml"});
  const auto installed = [&] { return column(box.json({"list"})["installs"], "name"); };

  lists("default: chosen\ninstalls: [5.0.7, 5.0.99]");
  CHECK(box.ompiup({"sync", "--prune"}).code != 0);
  CHECK(installed().size() == 6);
  lists("default: chosen\ninstalls: [5.0.7]");
  const auto before = snapshot(box.root());
  CHECK(box.json({"sync", "--prune", "--dry-run"})["pruned"] == Json::array({"4.1.4"}));
  CHECK(snapshot(box.root()) == before);
  box.ompiup({"sync", "--prune", "5.0.7"}).fails(2, "--prune");
  CHECK_THAT(box.ompiup({"-q", "sync", "--prune"}).succeeds().out, Contains("Removed: 4.1.4"));
  CHECK(installed() == Strings{"5.0.7", "by-hand", "chosen", "of-other", "taken-over"});
  CHECK_FALSE(os::is_present(box.root() / "modulefiles/openmpi/4.1.4.lua"));
}

TEST_CASE_METHOD(Synced, "sync installs what is listed, and then only what changed", "[sync]") {
  const auto ucx = box.fake_ucx();
  const auto entries = [&](const std::string& more) {
    lists(fmt::format("installs:\n  - 5.0\n  - {{spec: 4.1.4, debug: [no, yes], features: {{ucx: {}}}, {}}}\n", ucx,
                      more));
  };
  entries("");
  CHECK(outcomes({"--dry-run"}, "action") == "5.0.7 install, 4.1.4 install, 4.1.4-debug install");
  CHECK_FALSE((os::is_present(box.root()) || os::is_present(box / "ompiup.lock")));
  CHECK(outcomes() == "5.0.7 built, 4.1.4 built, 4.1.4-debug built");
  const auto quiet = box.ompiup({"-q", "sync", "--locked"}).succeeds();
  CHECK((quiet.out + quiet.err).empty());

  entries("mca: {btl: 'self,tcp'}");
  CHECK_THAT(box.ompiup({"sync", "--dry-run"}).succeeds().out,
             Contains("would republish  `mca` loses btl = ^uct; `mca` gains btl = self,tcp"));
  CHECK(outcomes({"4.1.4"}) == "4.1.4 restored");
  CHECK_THAT(box.ompiup({"sync", "4.1.4-debug"}).succeeds().out, Contains("republished  `mca` loses"));
  put(ucx / "include/ucp/api/ucp_version.h", "#define UCP_API_MAJOR 1\n#define UCP_API_MINOR 16\n");
  CHECK_THAT(box.ompiup({"sync", "--dry-run"}).succeeds().out, Contains("would rebuild  UCX 1.15 is now 1.16"));
  CHECK(outcomes() == "5.0.7 unchanged, 4.1.4 built, 4.1.4-debug built");

  lists("installs: [4.1.4]\n");
  box.ompiup({"sync"}).fails(4, "ompiup.yaml:3: refusing to replace");
  CHECK(box.json({"sync", "--replace"})["unlisted"] == Json{"4.1.4-debug", "5.0.7"});
  CHECK(box.json({"list"})["installs"].size() == 3);
  box.ompiup({"sync", "4.1.5"}).fails(2, "did you mean `4.1.4`");
}

TEST_CASE_METHOD(Synced, "sync goes on past a failure, but a mistake in the profile stops it before any build",
                 "[sync]") {
  for (const auto& [entry, message] : std::map<std::string, std::string>{
           {"{spec: 5.0.7, featurs: {}}", "ompiup.yaml:5: unknown key"},
           {"{spec: 5.0.7, root: /x}", "ompiup.yaml:5: unknown key"},
           {"{name: x}", "ompiup.yaml:5: this install has no `spec`"},
           {"{spec: 5.0.7, toolchain: [gcc13]}", "ompiup.yaml:5: the profile has no toolchain"},
           {"five", "ompiup.yaml:5: `five` does not name"},
           {"{spec: 5.0.7, patches: none.patch}", "ompiup.yaml:5: there is no patch"},
           {"4.1", "ompiup.yaml:5: this install has the name `4.1.4`, and so has one at"},
           {"{spec: 4.1.4, name: b, modules: {path: 'openmpi/{version}'}}",
            "ompiup.yaml:5: this install has the module"}}) {
    lists(fmt::format("installs:\n  - 4.1.4\n  - {}\n", entry));
    box.ompiup({"sync"}).fails(2, message);
    CHECK_FALSE(os::is_present(box.root() / "4.1.4"));
  }
  lists("installs:\n  - {spec: 5.0.7, build: {env: {TOY_FAULT: make}}}\n  - 4.0.1\n  - 4.1.4\n");
  const auto result = box.ompiup({"--json", "sync"}).fails(4, "ompiup.yaml:5: cannot get openmpi-4.0.1");
  CHECK(column(result.json()["installs"], "outcome") == Strings{"failed", "failed", "built"});
}

TEST_CASE_METHOD(Synced, "the lock holds what floats until --update, and gc keeps its sources", "[sync]") {
  lists("installs: [{spec: 5.0, name: stable}, 'nightly:v5.0.x']\n");
  box.ompiup({"sync", "--locked"}).fails(2, "does not pin all");
  CHECK(outcomes({}, "version") == "stable 5.0.7, nightly-v5.0.x 5.0.9rc1");
  const auto first = lock();
  CHECK_THAT(first, Contains("resolved: \"nightly:v5.0.x-202601010000-aaaaaaa\"") &&
                        Contains(os::hash_file(box.toy("5.0.7"))));

  publish_releases({"5.0.7", "5.0.8"});
  publish_nightly("202601020000-bbbbbbb");
  CHECK(outcomes({"--locked"}) == "stable unchanged, nightly-v5.0.x unchanged");
  os::remove_tree(box.root());
  box.shell("touch -d '60 days ago' home/.cache/ompiup/sources-v1/*; cd tmp; $OMPIUP gc").succeeds();
  CHECK(outcomes() == "stable built, nightly-v5.0.x built");
  CHECK(os::read_file(box.root() / "nightly-v5.0.x/share/NOTE") == "202601010000-aaaaaaa");

  CHECK(outcomes({"--update", "--dry-run"}, "action") == "stable rebuild, nightly-v5.0.x rebuild");
  CHECK(lock() == first);
  CHECK(outcomes({"--update", "stable"}, "version") == "stable 5.0.8");
  CHECK_THAT(lock(), Contains("aaaaaaa") && !Contains("5.0.7"));

  put(box / "other.yaml", "extends: ./ompiup.yaml\ninstalls: [5.0.7]\n");
  outcomes({"--profile", "other.yaml"});
  CHECK_THAT(lock(), Contains("aaaaaaa") && Contains("profiles: [\"other.yaml\"]"));
  put(box / "ompiup.lock", "format: 2\nnew: key\n");
  box.ompiup({"sync"}).fails(2, "this lock has format 2");
}

TEST_CASE_METHOD(Synced, "a mirror of the profile serves where there is no network at all", "[sync]") {
  const auto repository = box.toy_tree("5.0.7", "from git");
  box.shell(fmt::format(
                "cd {} && git init -q -b work && git add -A && git -c user.name=t -c user.email=t@test commit -qm one",
                repository))
      .succeeds();
  box.profile(
      fmt::format("checks: {{skip: all}}\nsources: {{upstream: true, git: {}}}\ninstalls: [5.0, 'nightly:v5.0.x', "
                  "'git:work', {}/release/open-mpi/v4.1/openmpi-4.1.4.tar.bz2]\n",
                  repository, server.url()));
  CHECK(box.json({"fetch", "--to", "mirror"})["sources"].size() == 4);
  for (const auto& gone : {repository, box / "www", box / "home", box / "ompiup.lock"}) {
    os::remove_tree(gone);
  }
  if (box.shell("unshare -rn true").code != 0) {
    require_root(); // Some hosts let only root make a namespace.
    skip("no network namespace can be made here");
  }
  box.wrap({"unshare", "-rn"});
  CHECK(outcomes({"--offline", "--mirror", "mirror"}) ==
        "5.0.7 built, nightly-v5.0.x built, git-work built, 4.1.4 built");
  CHECK(os::read_file(box.root() / "git-work/share/NOTE") == "from git");
  CHECK(lock() == os::read_file(box / "mirror/ompiup.lock"));
}

TEST_CASE_METHOD(Synced, "rebuild keeps the source and the flags, from any directory", "[sync]") {
  lists("installs: [{spec: 5.0.7, mca: {btl: self}}]\n");
  outcomes();
  box.fake_ucx();
  box.json({"install", "nightly:v5.0.x", "--with", "ucx=./ucx", "--debug"});
  publish_nightly("202601020000-bbbbbbb");
  put(box / "ucx/include/ucp/api/ucp_version.h", "#define UCP_API_MAJOR 1\n#define UCP_API_MINOR 16\n");
  box.shell("cd tmp; $OMPIUP rebuild 5.0.7").fails(2, "--profile");
  box.shell("cd tmp; $OMPIUP --profile ../ompiup.yaml rebuild --all").succeeds();
  CHECK(column(box.json({"list"})["installs"], "generation") == Strings{"2", "2"});
  CHECK(os::read_file(box.root() / "nightly-v5.0.x-debug/share/NOTE") == "202601010000-aaaaaaa");
  CHECK_THAT(box.json({"show", "nightly-v5.0.x-debug"}).dump(), Contains("UCX 1.16"));
  CHECK_THAT(os::read_file(box.root() / "5.0.7/etc/openmpi-mca-params.conf"), Contains("btl = self"));
}

TEST_CASE("profile prints what is in effect with its origin, as a profile", "[sync]") {
  const Sandbox box;
  put(box / "base.yaml", "configure: [--enable-a]\nmca: {btl: self, pml: ob1}\nkeep: 1\n");
  box.profile(
      "extends: ./base.yaml\nconfigure: [--enable-b]\nmca: {btl: 'self,tcp'}\ninstalls: [{spec: [4.1, 5.0]}]\n");
  const auto printed = box.ompiup({"profile"}).succeeds().out;
  CHECK_THAT(join(words(replace_all(printed, box.path().string() + "/", "")), " "),
             Contains("configure: - --enable-a # base.yaml:1 - --enable-b # ompiup.yaml:2") &&
                 Contains("mca: btl: \"self,tcp\" # ompiup.yaml:3 pml: ob1 # base.yaml:2") &&
                 Contains("fabric: tcp # etc/profile.yaml:2") && Contains("root: \"root\" # --root or OMPIUP_ROOT"));
  const auto key = box.json({"plan", "5.0.7"})["cache_key"];
  box.profile(printed);
  CHECK(box.json({"plan", "5.0.7"})["cache_key"] == key);
}

TEST_CASE_METHOD(Synced, "what awaits publishing is named, and cron hears nothing of a rollback", "[sync]") {
  lists("installs: [5.0.7]");
  outcomes();
  lists("installs: [5.0.7]\nmca: {btl: self}");
  CHECK_THAT(box.ompiup({"sync", "--no-publish"}).succeeds().out, Contains("not live until `ompiup publish 5.0.7@2`"));
  CHECK(column(box.json({"list"})["unpublished"], "generation") == Strings{"2"});
  box.ompiup({"publish", "5.0.7@2"}).succeeds();
  CHECK(box.json({"list"})["unpublished"].empty());
  box.ompiup({"rollback", "5.0.7"}).succeeds();
  const auto cron = box.ompiup({"-q", "sync"}).succeeds();
  CHECK((cron.out + cron.err).empty());
}

TEST_CASE("profile leaves out the system's settings that do not apply to this user", "[sync]") {
  require_root();
  Sandbox box;
  append_to(box / "etc/profile.yaml", "root: /opt/not-theirs\ndefault: 5.0.7\ninstalls: [5.0.7]\n");
  CHECK_THAT(box.ompiup({"profile"}).succeeds().out, Contains("default: 5.0.7"));
  box.become(4242, 4242);
  CHECK_THAT(box.ompiup({"profile"}).succeeds().out, !Contains("5.0.7"));
}

TEST_CASE("a list of installs without its brackets is given them in the hint", "[sync]") {
  const Sandbox box;
  box.profile("installs: 5.0.7, 4.1.4");
  box.ompiup({"sync"}).fails(2, "write `[5.0.7, 4.1.4]`");
}

} // namespace
} // namespace ompiup::test
