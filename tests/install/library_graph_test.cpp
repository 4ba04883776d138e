#include "harness/cluster.hpp"
#include "os/hash.hpp"

namespace ompiup::test {
namespace {

// Three toy libraries that a site has added in recipes.d: `top` uses `base`, and `side` stands alone.
struct LibraryGraph {
  Sandbox box;

  LibraryGraph() {
    std::string features;
    std::string libraries;
    for (const std::string name : {"top", "base", "side"}) {
      features += fmt::format("- {{name: {0}, title: {0}, options: [with-{0}], needs: [{1}], otherwise: unasked, "
                              "find: {{headers: [{0}.h], libraries: [{0}]}}}}\n",
                              name, name == "top" ? "base" : "");
      libraries +=
          fmt::format("- {{name: {0}, url: 'http://none.test/{0}-{{{{version}}}}.tar.gz', uses: [{1}], releases: "
                      "{{1.0.0: {2}, 2.0.0: {3}}}, test_program: 'int toy(void); int main(void) {{ return toy(); "
                      "}}', test_flags: -l{0}}}\n",
                      name, name == "top" ? "{feature: base, option: with-base, required: true}" : "",
                      make_archive(name, "1.0.0"), make_archive(name, "2.0.0"));
    }
    put(box / "etc/recipes.d/features.yaml", features);
    put(box / "etc/recipes.d/libraries.yaml", libraries);
    box.profile("sources: {mirrors: mirror}\nkeep: 0\ncompiler: {fc: none}\nbuild: {jobs: 2}\n");
  }

  // Its configure notes its host and arguments. With MEET set, it goes on only once two have started.
  std::string make_archive(const std::string& name, const std::string& version) const {
    const auto top = box / fmt::format("mirror/{}-{}", name, version);
    put(top / "configure", fmt::format(R"(echo "{0}-{1} $HOSTNAME $*" >>{2}
if [ -n "$MEET" ]; then timeout 30 sh -c 'until [ $(wc -l <{2}) -ge 2 ]; do sleep 0.1; done' || exit 1; fi
sed "s|PREFIX|${{1#*=}}|g" rules >Makefile
)",
                                       name, version, box / "builds"));
    put(top / "rules",
        fmt::format("all:\ninstall:\n\tmkdir -p $(DESTDIR)PREFIX/lib\n\techo 'int toy(void) {{ return "
                    "'$${{RESULT:-0}}'; }}' | gcc -shared -fPIC -x c - -o $(DESTDIR)PREFIX/lib/lib{}.so\n",
                    name));
    box.shell(fmt::format("cd mirror && tar -czf {0}.tar.gz {0}", top.filename())).succeeds();
    return os::hash_file(top.string() + ".tar.gz");
  }

  // One word of each line that a configure has noted since the last call.
  Strings take_builds(std::size_t word = 0) const {
    Strings noted;
    for (const auto& line : lines(os::try_read(box / "builds").value_or(""))) {
      noted.push_back(words(line).at(word));
    }
    fs::remove(box / "builds");
    std::ranges::sort(noted);
    return noted;
  }

  fs::path library(const std::string& stem) const {
    return os::expand_glob(box.root() / ".libraries", stem + "-*").at(0);
  }
};

TEST_CASE_METHOD(LibraryGraph, "a site's own libraries are built in order, and a change rebuilds only its users",
                 "[library]") {
  box.environment().set("MEET", "yes");
  box.install({"--with", "top=build", "--with", "side=build"});
  box.environment().unset("MEET");
  CHECK_THAT(lines(os::read_file(box / "builds")).back(), Contains("--with-base=" + library("base-2.0.0").string()));
  CHECK(take_builds() == Strings{"base-2.0.0", "side-2.0.0", "top-2.0.0"});
  box.install({"--with", "top=build", "--name", "other"});
  CHECK(take_builds().empty());

  box.install({"--with", "top=build", "--with", "side=build", "--with", "base=build:1.0.0", "--replace"});
  CHECK(take_builds() == Strings{"base-1.0.0", "top-2.0.0"});
  box.json({"gc"});
  CHECK(os::expand_glob(box.root() / ".libraries", "*").size() == 5);
  box.json({"remove", "other"});
  box.json({"gc"});
  CHECK(os::expand_glob(box.root() / ".libraries", "*").size() == 3);
  CHECK(box.json({"rebuild", "4.1.4"})["installs"][0]["outcome"] == "built");
  CHECK(take_builds().empty());
}

TEST_CASE_METHOD(LibraryGraph, "the libraries that another brings in are pinned and mirrored too", "[library]") {
  append_to(box / "ompiup.yaml", fmt::format("installs: [{{spec: {}, features: {{top: build}}}}]\n", box.toy("4.1.4")));
  box.json({"fetch", "--to", "carried"});
  CHECK_THAT(os::read_file(box / "ompiup.lock"), Contains("\"top=build\":") && Contains("\"base=build\":"));
  os::remove_tree(box / "mirror");
  box.json({"sync", "--locked", "--offline", "--mirror", "carried", "--cache", "empty"});
  CHECK(take_builds() == Strings{"base-2.0.0", "top-2.0.0"});
}

TEST_CASE_METHOD(LibraryGraph, "a library that does not work, or a second copy of one, is refused", "[library]") {
  box.environment().set("RESULT", "3");
  box.try_install({"--with", "side=build"}).fails(5, "its test program exited with status 3");
  box.environment().unset("RESULT");
  box.install({"--with", "side=build"});
  const auto own = library("side") / "lib/libside.so";
  os::copy_entry(own, box / "other/libside.so");
  box.environment().set("LD_PRELOAD", own.string());
  CHECK_THAT(box.ompiup({"verify", "4.1.4"}).succeeds().out, Contains("they loaded only the built side"));
  box.environment().set("LD_PRELOAD", fmt::format("{} {}", own, box / "other/libside.so"));
  CHECK_THAT(box.ompiup({"verify", "4.1.4"}).fails(5, "").out, Contains("other/libside.so`, which is not the side in"));
}

TEST_CASE_METHOD(LibraryGraph, "a library's source fix applies to its own releases, and makes a new build",
                 "[library]") {
  box.install({"--with", "side=build"});
  put(box / "etc/recipes.d/libraries.yaml",
      replace_all(os::read_file(box / "etc/recipes.d/libraries.yaml"), "{name: side, ",
                  "{name: side, fixes: [{id: word, when: {release: '2'}, why: a test, edits: [{file: configure, from: "
                  "side-2.0.0, to: fixed}]}], "));
  box.install({"--with", "side=build"});
  box.install({"--with", "side=build:1.0.0", "--name", "older"});
  CHECK(take_builds() == Strings{"fixed", "side-1.0.0", "side-2.0.0"});
}

TEST_CASE_METHOD(LibraryGraph, "libraries that use each other in a loop are a mistake in the recipe", "[library]") {
  append_to(box / "etc/recipes.d/libraries.yaml", "- {name: hwloc, uses: [{feature: pmix}]}\n");
  box.try_install().fails(2, "use each other in a loop");
}

TEST_CASE_METHOD(LibraryGraph, "through Slurm, each library is built once, on a node", "[cluster]") {
  require_root();
  const Cluster cluster(box);
  append_to(box / "ompiup.yaml",
            fmt::format("features: {{top: build}}\ninstalls: [{{spec: {0}}}, {{spec: {0}, name: other}}]\n",
                        box.toy("4.1.4")));
  CHECK(column(box.json({"sync", "--on", "slurm"})["installs"], "outcome") == Strings(2, "built"));
  const auto hosts = take_builds(1);
  CHECK(hosts.size() == 2);
  CHECK(std::ranges::all_of(hosts, [](const std::string& host) { return host.starts_with("eng-ipc"); }));
  CHECK(os::list_directory(box / "home/.cache/ompiup/jobs-v1").empty());
}

} // namespace
} // namespace ompiup::test
