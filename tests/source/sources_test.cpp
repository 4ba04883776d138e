#include "base/pattern.hpp"
#include "harness/sandbox.hpp"
#include "harness/server.hpp"
#include "os/hash.hpp"
#include "os/host.hpp"

namespace ompiup::test {
namespace {

// A loopback server laid out like upstream, which stands in for it through the site's copy of the recipe.
struct Upstream {
  Sandbox box;
  Server server{box / "www"};
  std::string release = box.toy("4.1.4");
  std::string repack = box.toy("4.1.4", "repack");

  Upstream() {
    os::copy_entry(release, box / "www/release/open-mpi/v4.1/openmpi-4.1.4.tar.bz2");
    os::copy_entry(repack, box / "www/debian/pool/openmpi_4.1.4.orig.tar.xz");
    live_at(server.url());
    settings("");
  }

  void live_at(const std::string& url) const {
    put(box / "etc/recipes/releases.yaml",
        fmt::format("downloads: {0}\nsite: {0}\noldest: '1.4'\nbranches: {{main: 6.1.0a1, v5.0.x: 5.0.7}}\nreleases: "
                    "{{4.1.4: {1}, 5.0.7: ''}}\n"
                    "repacks: {{4.1.4: {{path: pool/openmpi_4.1.4.orig.tar.xz, sha256: {2}}}}}\n",
                    url, os::hash_file(release), os::hash_file(repack)));
  }

  void settings(const std::string& more) const {
    box.profile(fmt::format("checks: {{skip: all}}\nsources: {{upstream: true, {}}}\n", more));
  }

  // Publishes an archive with its build JSON.
  void publish(const std::string& folder, const std::string& name, const std::string& version,
               const std::string& sum = "sha256", bool valid = true) const {
    const auto archive = box.toy(version, name, name);
    const auto file = fs::path(archive).filename().string();
    os::copy_entry(archive, box / "www" / folder / file);
    const Json sums{{sum, os::hash_file(archive, sum == "sha1" ? os::Hash::sha1 : os::Hash::sha256)}};
    put(box / "www" / folder / fmt::format("build-openmpi-{}.json", name),
        Json{{"valid", valid}, {"files", {{file, sums}}}}.dump());
  }

  std::string publish_nightly(const std::string& hash, long days_old = 0, const std::string& sum = "sha256") const {
    auto snapshot =
        fmt::format("v5.0.x-{}-{}", os::utc_time(std::time(nullptr) - days_old * 86400, "%Y%m%d%H%M"), hash);
    publish("nightly/open-mpi/v5.0.x", snapshot, "5.0.9rc2", sum);
    put(box / "www/nightly/open-mpi/v5.0.x/latest_snapshot.txt", snapshot + "\n");
    return snapshot;
  }

  Result install(const std::string& spec, const Strings& flags = {}) const {
    Strings arguments{"--json", "install", spec};
    append(arguments, flags);
    return box.ompiup(arguments);
  }
};

TEST_CASE_METHOD(Upstream, "a release's archive is known by its checksum, and no other is", "[sources]") {
  const auto version_of = [&](const std::string& spec) { return box.json({"plan", spec})["version"]; };
  const auto misnamed = box / "openmpi-3.1.6.tar.bz2";
  os::copy_entry(GENERATE(true, false) ? release : repack, misnamed);
  CHECK(version_of(misnamed.string()) == "4.1.4");
  // The recipe lists 5.0.7 with no checksum, and an address has none yet either.
  CHECK(version_of(server.url() + "/release/open-mpi/v4.1/openmpi-4.1.4.tar.bz2") == "4.1.4");
}

TEST_CASE_METHOD(Upstream, "a download outlasts a busy server, a redirect, a cut and a stall, and is cached",
                 "[source]") {
  settings("timeout: 1");
  server.plan_faults(".bz2", {Fault::busy, Fault::redirect, Fault::cut, Fault::stall});
  install("4.1.4").fails(0, "HTTP 503; trying again in 1s").fails(0, "stalled").fails(0, "sha256 matches");
  const auto ranges = server.ranges_asked(".bz2");
  REQUIRE(ranges.size() == 5);
  CHECK(ranges[3] == fmt::format("bytes={}-", fs::file_size(release) / 2));
  install("4.1.4", {"--force", "--offline"}).succeeds();
  CHECK(server.ranges_asked(".bz2").size() == 5);
}

TEST_CASE_METHOD(Upstream, "a download goes on in the next run, or starts again where the server cannot resume",
                 "[source]") {
  settings("retries: 0");
  server.plan_faults(".bz2", {Fault::cut, Fault::no_ranges});
  install("4.1.4").fails(3, "cannot get openmpi-4.1.4.tar.bz2");
  install("4.1.4").succeeds();
  CHECK(server.ranges_asked(".bz2") == Strings{"", fmt::format("bytes={}-", fs::file_size(release) / 2), ""});
}

TEST_CASE_METHOD(Upstream, "the distribution's repack serves when upstream is out of reach", "[source]") {
  // A name with so long a label fails without any question to a name server.
  const bool resolves = GENERATE(true, false);
  live_at(resolves ? "http://127.0.0.1:1" : fmt::format("http://{}.invalid", std::string(70, 'x')));
  settings(fmt::format("distro: {}/debian", server.url()));
  CHECK(has_text(install("4.1.4").fails(0, "out of reach").fails(0, "Debian's repack").err, "trying again") ==
        resolves);
  CHECK(box.json({"show", "4.1.4"})["source_sha256"] == os::hash_file(repack));
  live_at(server.url());
  CHECK(install("4.1.4").json()["installs"][0]["outcome"] == "unchanged");
}

TEST_CASE_METHOD(Upstream, "a proxy is used, and credentials are never shown or stored", "[source]") {
  live_at("http://user:hunter2@127.0.0.1:1");
  box.environment().set("http_proxy", server.url());
  const auto result = install("4.1.4").succeeds();
  CHECK_THAT(result.out + result.err + box.ompiup({"show", "4.1.4", "--json"}).out, !Contains("hunter2"));
}

TEST_CASE_METHOD(Upstream, "mirrors come first, flat or in upstream's layout, and a bad copy is passed over",
                 "[source]") {
  put(box / "bad/openmpi-4.1.4.tar.bz2", "spoiled");
  os::copy_entry(repack, box / "flat/openmpi-4.1.4.tar.xz");
  install("4.1.4", {"--mirror", "bad", "--mirror", "flat"}).fails(0, "passed over");
  install("4.1.4", {"--mirror", "www", "--offline", "--force"}).succeeds();
  CHECK(server.ranges_asked(".bz2").empty());
}

TEST_CASE_METHOD(Upstream, "a source that is missing or spoiled is exit code 3, and nothing changes", "[source]") {
  install(release).succeeds();
  const auto before = snapshot(box.root() / "4.1.4");
  install("4.1.99").fails(3, "did you mean `4.1.4`? It is the last of that series");
  install("9.9").fails(3, "no release of Open MPI 9.9");
  install("4.1.4", {"--force", "--offline"}).fails(3, "--offline");
  install("missing.tar.gz").fails(3, "no file or directory");
  server.plan_faults(".bz2", {Fault::page});
  install("4.1.4", {"--force"}).fails(3, "HTML page");
  CHECK(install("4.1.4", {"--sha256", std::string(64, '0')}).fails(3, "wrong checksum").json()["error"]["id"] ==
        "checksum-mismatch");
  install(release, {"--sha256", std::string(64, '0')}).fails(3, "wrong checksum");
  put(box / "openmpi-4.1.4.tar.bz2", os::read_file(repack, 3000));
  install("./openmpi-4.1.4.tar.bz2").fails(3, "truncated");
  put(box / "page.tar.gz", "<html>404</html>");
  install("page.tar.gz").fails(3, "HTML page");
  box.shell("tar -cf other.tar etc").succeeds();
  install("other.tar").fails(3, "not Open MPI's source");
  CHECK(snapshot(box.root() / "4.1.4") == before);
}

TEST_CASE_METHOD(Upstream, "an archive's own VERSION decides, whatever its name or address", "[source]") {
  os::copy_entry(box.toy("5.0.7"), box / "www/openmpi-4.1.4.tar.bz2");
  CHECK(install(server.url() + "/openmpi-4.1.4.tar.bz2").succeeds().json()["installs"][0]["name"] == "5.0.7");
  CHECK(install("www/openmpi-4.1.4.tar.bz2").succeeds().json()["installs"][0]["outcome"] == "unchanged");
}

TEST_CASE_METHOD(Upstream, "series, latest and candidates follow the index, or else the built-in list", "[source]") {
  CHECK(column(box.json({"plan", "latest"})["findings"], "id").back() == "built-in-releases");
  put(box / "www/software/ompi/releases.json",
      R"({"schema_version": 1, "series": [{"releases": [], "prereleases": ["6.0.0rc2"]}, {"releases": ["5.0.12", "5.0.7"], "new": null}]})");
  publish("release/open-mpi/v5.0", "5.0.12", "5.0.12");
  publish("release/open-mpi/v6.0", "6.0.0rc2", "6.0.0rc2");
  CHECK(box.json({"plan", "latest"})["version"] == "5.0.12");
  CHECK(box.json({"plan", "4.1"})["version"] == "4.1.4");
  install("5.0").fails(0, "sha256 matches");
  install("6.0").fails(3, "such as 6.0.0rc2");
  install("6.0.0rc2").fails(0, "sha256 matches");
  const auto available = box.json({"available"});
  CHECK(column(available["releases"], "version") == Strings{"6.0.0rc2", "5.0.12", "5.0.7", "4.1.4"});
  CHECK(available["releases"][1]["installed"][0] == "5.0.12");
  put(box / "www/software/ompi/releases.json", "<html>maintenance</html>");
  CHECK(box.json({"plan", "latest"})["version"] == "5.0.7");
}

TEST_CASE_METHOD(Upstream, "each night is a generation, with the version from its archive", "[nightly]") {
  const auto first = publish_nightly("1a2b3c4");
  server.plan_faults("latest_snapshot.txt", {Fault::busy});
  const auto installed = install("nightly:v5.0.x").fails(0, "sha256 matches").json()["installs"][0];
  CHECK(installed["name"] == "nightly-v5.0.x");
  CHECK(installed["version"] == "5.0.9rc2");
  CHECK(box.json({"list"})["installs"][0]["default"] == false);
  CHECK(install("nightly:v5.0.x").json()["installs"][0]["outcome"] == "unchanged");
  const auto second = publish_nightly("5d6e7f8");
  CHECK(box.json({"plan", "nightly:5.0"})["resolved_spec"] == "nightly:" + second);
  CHECK(server.ranges_asked(".bz2").size() == 1);
  CHECK(install("nightly:v5.0.x").json()["installs"][0]["generation"] == 2);
  publish_nightly("9a8b7c6", 3);
  install("nightly:v5.0.x").fails(4, "the older");
  CHECK(install("nightly:" + first, {"--offline"}).succeeds().json()["installs"][0]["name"] == "nightly-" + first);
}

TEST_CASE_METHOD(Upstream, "a nightly that is old, expired, unsummed or spoiled says so", "[nightly]") {
  install("nightly:mian").fails(3, "did you mean `main`?");
  install("nightly:v5.0.x-202001010000-1234567").fails(3, "may have expired");
  publish_nightly("aaaaaaa", 30, "sha1");
  install("nightly:v5.0.x").fails(0, "30 days old").fails(0, "only its sha1 was checked");
  publish("nightly/open-mpi/v5.0.x", "v5.0.x-202002020000-ccccccc", "5.0.9", "sha256", false);
  install("nightly:v5.0.x-202002020000-ccccccc").fails(0, "has expired");
  const auto spoiled = publish_nightly("bbbbbbb");
  os::copy_entry(release, box / "www/nightly/open-mpi/v5.0.x" / fmt::format("openmpi-{}.tar.bz2", spoiled));
  install("nightly:v5.0.x").fails(3, "wrong checksum");
}

// A repository with a submodule and no configure script, as upstream's is.
struct Repository {
  Sandbox box;

  Repository() {
    box.profile("checks: {skip: all}\nsources: {git: repo}");
    put(box / "home/.gitconfig", "[user]\nname = test\nemail = test@localhost\n[init]\ndefaultBranch = main\n");
    put(box / "inner/NOTE", "from the submodule");
    os::copy_tree(box.toy_tree("5.0.8"), box / "repo");
    box.shell("cd inner && git init -q && git add . && git commit -qm inner && cd ../repo && rm configure NOTE && git "
              "init -q && "
              "git -c protocol.file.allow=always submodule -q add ../inner inner && git add . && git commit -qm first "
              "&& git tag -a v1 -m tag && "
              "git checkout -qb topic/x && sed -i s/release=8/release=9/ VERSION && git commit -qam second && "
              "git update-ref refs/pull/12/head HEAD && git checkout -q main && git branch -qD topic/x")
        .succeeds();
  }

  Json install(const std::string& spec) const { return box.json({"install", spec})["installs"][0]; }
};

TEST_CASE_METHOD(Repository, "a branch, tag, commit or pull request is built with its submodules", "[git]") {
  CHECK(install("git:main")["name"] == "git-main");
  CHECK(os::read_file(box.root() / "git-main/share/NOTE") == "from the submodule");
  CHECK(install("git:main")["outcome"] == "unchanged");
  const auto pull = install("git:pr/12");
  CHECK(pull["name"] == "git-pr-12");
  CHECK(pull["version"] == "5.0.9");
  const auto commit = trim(box.shell("git -C repo rev-parse main").out);
  CHECK(box.json({"plan", "git:v1"})["resolved_spec"] == "git:" + commit);
  CHECK(install("git:" + commit.substr(0, 8))["version"] == "5.0.8");
  box.ompiup({"install", "git:nope"}).fails(3, "has no ref `nope`");
  box.ompiup({"install", "git:--upload-pack=x"}).fails(2, "git:BRANCH");
}

TEST_CASE_METHOD(Repository, "a checkout is built with its edits, and never written to", "[git]") {
  const auto before = snapshot(box / "repo");
  CHECK(install("repo")["name"] == "git-main");
  CHECK(snapshot(box / "repo") == before);
  CHECK(install("./repo/")["outcome"] == "unchanged");
  put(box / "repo/inner/NOTE", "edited");
  CHECK(install("repo")["generation"] == 2);
  CHECK(os::read_file(box.root() / "git-main/share/NOTE") == "edited");
  box.shell("git clone -q repo shallow").succeeds();
  box.ompiup({"install", "shallow"}).fails(3, "git submodule update");
}

TEST_CASE_METHOD(Upstream, "a server's certificate must come from an authority that is trusted", "[source]") {
  box.shell("openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost -keyout key -out "
            "cert")
      .succeeds();
  const Background tls(
      {.arguments = {"sh", "-c", "cd www; exec openssl s_server -WWW -accept 127.0.0.1:0 -cert ../cert -key ../key"},
       .environment = box.environment(),
       .directory = box.path()});
  const auto port = [&] { return Pattern(R"(ACCEPT \S+:(\d+)\n)").capture(tls.output()); };
  REQUIRE(eventually([&] { return !port().empty(); }));
  const Strings fetch{"fetch", "4.1.4", "--to", "mirror"};
  live_at("https://localhost:" + port());
  box.ompiup(fetch).fails(3, "SSL_CERT_FILE names other authorities");
  box.environment().set("SSL_CERT_FILE", (box / "cert").string());
  box.ompiup(fetch).succeeds();
}

TEST_CASE_METHOD(Upstream, "a proxy that refuses a tunnel is named with its status, but not its password", "[source]") {
  const int status = GENERATE(403, 404, 407, 503);
  server.refuse_tunnels(status);
  live_at("https://127.0.0.1:1");
  const auto proxy = replace_all(server.url(), "http://", "");
  box.environment().set("https_proxy", "user:hunter2@" + proxy);
  const auto result = install("4.1.4").fails(3, fmt::format("the proxy `{}` answered HTTP {}", proxy, status));
  CHECK_THAT(result.out + result.err, !Contains("hunter2"));
  CHECK(has_text(result.err, "user and password") == (status == 407));
  CHECK(has_text(result.err, "trying again") == (status == 503));
}

TEST_CASE_METHOD(Repository, "refs resolve with a git whose ls-remote knows no `--`, as before 2.8", "[git]") {
  put(box / "bin/git", fmt::format("#!/bin/sh\ncase \" $* \" in *' ls-remote -- '*) exit 129 ;; esac\nexec {} \"$@\"\n",
                                   system_program("git")));
  box.environment().prepend_path("PATH", box / "bin");
  CHECK(box.json({"plan", "git:v1"})["resolved_spec"] == "git:" + trim(box.shell("git -C repo rev-parse main").out));
}

TEST_CASE_METHOD(Repository, "a repository that looks like an option is refused", "[git]") {
  box.profile("sources: {git: '--host:repo'}");
  for (const char* spec : {"git:main", "git:1234567"}) {
    box.ompiup({"install", spec}).fails(3, "would take the repository `--host:repo` for an option");
  }
}

TEST_CASE_METHOD(Repository, "another user's repository is used only once git is told to trust it", "[git]") {
  require_root();
  box.shell("chown -R 12345 repo").succeeds();
  box.ompiup({"install", "./repo"}).fails(3, "hint: another user owns the repository");
  append_to(box / "home/.gitconfig", "[safe]\ndirectory = *\n");
  CHECK(box.json({"plan", "./repo"})["name"] == "git-main");
}

TEST_CASE_METHOD(Upstream, "a release that was first downloaded by its URL is mirrored under its name", "[source]") {
  install(server.url() + "/release/open-mpi/v4.1/openmpi-4.1.4.tar.bz2").succeeds();
  box.json({"fetch", "4.1.4", "--to", "mirror"});
  install("4.1.4", {"--offline", "--mirror", "mirror", "--cache", "empty", "--name", "far"}).succeeds();
}

TEST_CASE_METHOD(Upstream, "a mirror stands in for a URL whose checksum is given", "[source]") {
  const auto url = server.url() + "/release/open-mpi/v4.1/openmpi-4.1.4.tar.bz2";
  box.json({"fetch", url, "--to", "mirror"});
  Strings flags{"--offline", "--mirror", "mirror", "--cache", "empty"};
  install(url, flags).fails(3, "give its --sha256");
  append(flags, {"--sha256", os::hash_file(release)});
  install(url, flags).succeeds();
}

TEST_CASE_METHOD(Upstream, "plan says when --offline could not get the source", "[source]") {
  const auto is_warned_of = [&](const Strings& arguments) {
    return contains(column(box.json(arguments)["findings"], "id"), "source-not-found");
  };
  CHECK(is_warned_of({"plan", "4.1.4", "--offline"}));
  CHECK_FALSE(is_warned_of({"plan", "4.1.4"}));
  CHECK_FALSE(is_warned_of({"plan", "4.1.4", "--offline", "--mirror", "www/release/open-mpi/v4.1"}));
  install("4.1.4", {"--offline", "--mirror", "www/debian"}).fails(3, "it has no such archive");
}

} // namespace
} // namespace ompiup::test
