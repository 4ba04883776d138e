#include "harness/sandbox.hpp"

namespace ompiup::test {
namespace {

struct Generations {
  Sandbox box;
  fs::path prefix = box.root() / "4.1.4";
  fs::path parameters = prefix / "etc/openmpi-mca-params.conf";

  Generations() { append_to(box / "etc/profile.yaml", "checks: {skip: all}\n"); }

  std::string note() const { return os::read_file(prefix / "share/NOTE"); }
  Strings numbers() const { return column(box.json({"show", "4.1.4"})["generations"], "generation"); }
  std::string kept_files() const { return box.shell("find root/.store/.kept -type f -exec cat {} +").out; }
};

TEST_CASE_METHOD(Generations, "tree, parameters and module go live and roll back together, on any file system",
                 "[generations]") {
  if (GENERATE(false, true)) {
    box.wrap(limited_fs("no-exchange"));
  }
  box.install({}, "old");
  box.ompiup({"rollback", "4.1.4"}).fails(1, "no earlier generation");
  const auto old_tree = snapshot(prefix);
  box.profile("mca: {btl: self}\nmodules: {env: {WHICH: new}}");
  CHECK(box.install({"--no-publish"}, "new")["live"] == false);
  CHECK(box.install({"--no-publish"}, "new")["outcome"] == "unchanged");
  CHECK(snapshot(prefix) == old_tree);

  box.ompiup({"publish", "4.1.4@2"}).succeeds();
  CHECK(note() == "new");
  CHECK_THAT(os::read_file(parameters), Contains("btl = self"));
  CHECK_THAT(os::read_file(box.root() / "modulefiles/openmpi/4.1.4.lua"), Contains("WHICH"));

  box.ompiup({"rollback", "4.1.4"}).succeeds();
  CHECK(snapshot(prefix) == old_tree);
  CHECK_THAT(os::read_file(box.root() / "modulefiles/openmpi/4.1.4.lua"), !Contains("WHICH"));
  box.try_install({}, "new").fails(0, "was rolled back");
  box.try_install({"--mca", "pml=ob1"}, "new").fails(0, "was rolled back").fails(0, "`mca` gains pml = ob1");
  CHECK(note() == "old");
  CHECK(box.install({"--force"}, "new")["generation"] == 3);
}

TEST_CASE_METHOD(Generations, "keep prunes the oldest, and failed builds do not push good ones out", "[generations]") {
  box.profile("keep: 1");
  for (const char* text : {"1", "2", "3"}) {
    box.install({}, text);
  }
  CHECK(numbers() == Strings{"3", "2"});
  box.profile("keep: 1\nchecks: {skip: [], commands: 'false'}");
  box.try_install({}, "4").fails(5, "4.1.4@4");
  box.try_install({}, "5").fails(5, "4.1.4@5");
  CHECK(numbers() == Strings{"5", "3", "2"});

  box.profile("keep: 0");
  put(box.root() / ".store/4.1.4/notes.txt", "mine");
  put(box.root() / "unrelated/file", "mine");
  put(box.root() / ".store/4.1.4/2/lib/mine.so", "my library");
  CHECK(column(box.json({"gc", "--dry-run"})["removed"], "what") == Strings{"4.1.4@2", "4.1.4@5"});
  CHECK(numbers().size() == 3);
  box.ompiup({"gc"}).fails(0, "1 file that ompiup did not make");
  CHECK(numbers() == Strings{"3"});
  box.ompiup({"remove", "4.1.4"}).succeeds();
  box.ompiup({"remove", "unrelated"}).fails(1, "not installed");
  CHECK(kept_files() == "my library");
  CHECK(os::is_file(box.root() / ".store/4.1.4/notes.txt"));
  CHECK(os::is_file(box.root() / "unrelated/file"));
}

TEST_CASE_METHOD(Generations, "gc takes old downloads and logs, and nothing that is young or not its own",
                 "[generations]") {
  const auto cache = box / "home/.cache/ompiup";
  const Paths old{cache / "sources-v1" / std::string(64, 'a'), cache / "logs-v1/5.0.7-20200101T000000-1"};
  const Paths others{cache / "sources-v1" / std::string(64, 'b'), cache / "sources-v1/mine"};
  for (const auto& directory : {old[0], old[1], others[0], others[1]}) {
    put(directory / "file", "x");
    fs::last_write_time(directory, directory == others[0] ? std::time(nullptr) : 1);
  }
  CHECK(column(box.json({"gc"})["removed"], "path") == Strings{old[0].string(), old[1].string()});
  CHECK(std::ranges::none_of(old, os::is_present));
  CHECK(std::ranges::all_of(others, os::is_present));
}

TEST_CASE_METHOD(Generations, "hand edits are carried over or kept, with the way to make them last", "[generations]") {
  box.install({}, "1");
  append_to(parameters, "# my reason\nbtl_tcp_if_include = ib0\n");
  put(prefix / "etc/openmpi-default-hostfile", "node1\n");
  append_to(prefix / ".ompiup/module.lua", "-- edited through the link\n");
  box.shell("sed -i '$a# edited by sed' root/modulefiles/openmpi/4.1.4").succeeds();
  CHECK(box.install({}, "1")["outcome"] == "unchanged");

  box.profile("keep: 0");
  box.try_install({}, "2").fails(0, "btl_tcp_if_include: \"ib0\"").fails(0, "modules: {env:");
  box.try_install({}, "3").fails(0, "btl_tcp_if_include: \"ib0\"");
  CHECK_THAT(os::read_file(parameters), Contains("btl_tcp_if_include = ib0"));
  CHECK(os::read_file(prefix / "etc/openmpi-default-hostfile") == "node1\n");
  CHECK_THAT(kept_files(), Contains("my reason") && Contains("edited through the link") && Contains("edited by sed"));
  CHECK(os::is_link(box.root() / "modulefiles/openmpi/4.1.4"));

  box.profile("mca: {btl_tcp_if_include: ib1}");
  box.try_install({}, "3").fails(0, "the profile overrules");
  CHECK_THAT(os::read_file(parameters), Contains("ib1") && !Contains("ib0"));
  CHECK_THAT(box.try_install({}, "4").succeeds().err, !Contains("added by hand"));
}

TEST_CASE_METHOD(Generations, "a lesser install does not replace a better one without --replace", "[generations]") {
  const auto flags = GENERATE(Strings{"--debug"}, Strings{"--with", "ucx=ucx"}, Strings{"--mca", "btl=self"},
                              Strings{"--cc", "./cc"}, Strings{"--", "--enable-mpi-cxx"});
  CAPTURE(flags);
  box.fake_ucx();
  put(box / "cc", "#!/bin/sh\nexec gcc \"$@\"\n");
  Strings first{"--name", "4.1.4"};
  append(first, flags);
  box.install(first);
  CHECK(box.try_install({"--force"}).fails(4, "--replace").json()["error"]["details"].size() == 1);
  CHECK(contains(column(box.json({"plan", box.toy("4.1.4")})["findings"], "id"), "would-downgrade"));
  CHECK(numbers() == Strings{"1"});
  CHECK(box.install({"--replace"})["generation"] == 2);
}

TEST_CASE_METHOD(Generations, "a header that is gone, or a probe that timed out, is no silent downgrade",
                 "[generations]") {
  box.environment().set(
      {{"UCX_ROOT", box.fake_ucx().string()}, {"PATH", (box / "bin").string() + ":" + system_path()}});
  put(box / "bin/srun", "#!/bin/sh\nprintf 'MPI plugin types are...\\n\\tpmix\\n'\n");
  put(box / "bin/sinfo", "#!/bin/sh\necho slurm 23.02.7\n");
  put(box / "bin/scontrol", "#!/bin/sh\n");
  box.profile("fabric: infiniband\nfeatures: {slurm: auto}");
  box.install();
  put(box / "bin/srun", "#!/bin/sh\nsleep 600\n");
  box.try_install().fails(4, "SLURM_MPI_TYPE is no longer set");

  box.profile("");
  fs::remove(box / "bin/srun");
  fs::remove(box / "ucx/include/ucp/api/ucp.h");
  box.try_install().fails(4, "ucx: 1.15 -> off");
}

TEST_CASE_METHOD(Generations, "a forgotten profile or prefix loses neither settings, library nor history",
                 "[generations]") {
  put(box / "site.yaml", "keep: 9\nmca: {btl_tcp_if_include: ib0}\nmodules: {env: {WHICH: x}}");
  box.shell(fmt::format("cp -a {} other-ucx", box.fake_ucx())).succeeds();
  for (const char* text : {"1", "2", "3", "4"}) {
    box.install({"--profile", "site.yaml", "--with", "ucx=ucx"}, text);
  }
  box.environment().set("UCX_ROOT", (box / "other-ucx").string());
  box.try_install({"--with", "ucx"}, "4")
      .fails(4, "site.yaml is no longer read")
      .fails(4, "WHICH")
      .fails(4, "other-ucx");
  CHECK(box.json({"gc"})["removed"].empty());
}

TEST_CASE_METHOD(Generations, "a generation that awaits publishing is neither pruned nor trusted beyond its checks",
                 "[generations]") {
  box.profile("keep: 0");
  box.install({}, "1");
  box.install({"--no-publish"}, "2");
  box.install({}, "3");
  append_to(parameters, "btl = self,tcp\n");
  box.ompiup({"-q", "publish", "4.1.4@2"}).fails(0, "no longer in effect");
  box.install({"--no-publish"}, "4");
  box.profile("checks: {skip: [], commands: 'false'}");
  box.try_install({}, "4").fails(5, "failed its checks");
}

TEST_CASE_METHOD(Generations, "carried settings are planned like the user's own, and a private file stays private",
                 "[generations]") {
  put(box / "etc/recipes/rules.yaml",
      os::read_file(source_directory() / "recipes/rules.yaml") +
          "- {id: b, when: {not: {mca: {btl_tcp_if_include: '*'}}}, why: bridges, mca: {btl_tcp_if_exclude: lo}}\n");
  box.profile("checks: {skip: []}");
  box.install({}, "1");
  put(parameters, "btl_tcp_if_include = ib0\n-x FOO=1\n");
  box.shell("install -m 600 /dev/null root/4.1.4/etc/key").succeeds();
  box.try_install({}, "2").fails(0, "-x FOO=1");
  CHECK_THAT(os::read_file(parameters), Contains("btl_tcp_if_include = ib0") && !Contains("exclude"));
  CHECK(fs::status(prefix / "etc/key").permissions() == fs::perms(0600));
  box.ompiup({"verify", "4.1.4"}).succeeds();
  box.try_install({"--mca", "btl_tcp_if_exclude=lo,eth9"}, "2").fails(4, "keep one of the two");
}

TEST_CASE_METHOD(Generations, "a root is the same through a link, and a copy of it cannot change it", "[generations]") {
  box.install();
  box.shell("ln -s root link && cp -a root copy").succeeds();
  CHECK(box.install({"--root", "link"})["outcome"] == "unchanged");
  box.ompiup({"remove", "4.1.4", "--root", "copy"}).fails(1, "is a copy");
  fs::remove(prefix / ".ompiup/module.lua");
  CHECK(box.install()["generation"] == 2);
  os::remove_tree(prefix);
  box.ompiup({"remove", "4.1.4"}).succeeds();
  CHECK(os::list_directory(box.root() / "modulefiles/openmpi").empty());
}

TEST_CASE_METHOD(Generations, "a damaged or newer record gets a message, and nothing is deleted", "[generations]") {
  const auto [text, words] = GENERATE(table<std::string, std::string>(
      {{"{\"format\": 1, \"gen", "damaged"}, {"{\"format\": 1}", "damaged"}, {"{\"format\": 99}", "format 99"}}));
  const std::string file = GENERATE("4.1.4/.ompiup/record.json", ".store/4.1.4/1/.ompiup/record.json",
                                    ".store/4.1.4/1/.ompiup/manifest.json");
  CAPTURE(text, file);
  box.install();
  box.install({"--mca", "btl=self"});
  put(box.root() / file, text);
  box.profile("keep: 0");
  const auto before = std::pair(snapshot(prefix), snapshot(box.root() / ".store/4.1.4"));
  box.ompiup({"gc"}).fails(0, words);
  box.ompiup({"remove", "4.1.4"}).fails(1, words);
  box.ompiup({"list"}).succeeds();
  if (file.starts_with("4.1.4")) {
    box.try_install({"--force"}).fails(1, words);
  }
  CHECK(std::pair(snapshot(prefix), snapshot(box.root() / ".store/4.1.4")) == before);
}

TEST_CASE_METHOD(Generations, "a tree built by hand is adopted, comes back whole, and is never deleted",
                 "[generations]") {
  prefix = box / "opt/ompi";
  box.build_by_hand("4.0.3", prefix);
  put(prefix / "lib/openmpi/mca_pmix_pmix120.so", "stale");
  put(prefix / "etc/openmpi-mca-params.conf", "btl_tcp_if_include = ib0\nbtl = self,sm\n");
  put(prefix / "etc/openmpi-mca-params-override.conf", "pml = ob1\n");
  const auto before = snapshot(prefix);
  box.profile("keep: 0");
  box.try_install({"--prefix", prefix.string()}, "ours")
      .fails(0, "mca_pmix_pmix120")
      .fails(0, "btl_tcp_if_include: \"ib0\"");
  CHECK(note() == "ours");
  CHECK_FALSE(os::is_present(prefix / "lib/openmpi/mca_pmix_pmix120.so"));
  CHECK_THAT(os::read_file(prefix / "etc/openmpi-mca-params.conf"),
             Contains("btl_tcp_if_include = ib0") && Contains("btl = self,vader"));
  CHECK(os::is_file(prefix / "etc/openmpi-mca-params-override.conf"));
  CHECK(box.install({}, "ours")["outcome"] == "unchanged");
  box.try_install({"--prefix", "elsewhere"}).fails(4, "is installed at");
  box.try_install({"--prefix", prefix.string(), "--name", "other"}).fails(4, "holds the install `4.1.4`");

  box.ompiup({"gc"}).succeeds();
  if (GENERATE(true, false)) {
    CHECK(box.json({"rollback", "4.1.4"})["installs"][0]["version"] == "4.0.3");
    CHECK(os::is_file(box.root() / "modulefiles/openmpi/4.1.4"));
  } else {
    prefix += ".before-ompiup";
  }
  box.ompiup({"remove", "4.1.4"}).fails(0, prefix.string());
  CHECK(snapshot(prefix) == before);
}

TEST_CASE_METHOD(Generations, "a directory that is shared, better or not named is not taken over", "[generations]") {
  put(box / "other-cc", "#!/bin/sh\nexec gcc \"$@\"\n");
  box.build_by_hand("4.0.3", prefix, fmt::format("--with-slurm --enable-mpi-cxx CC={}", box / "other-cc"));
  box.try_install().fails(4, "--prefix " + prefix.string());
  box.try_install({"--prefix", prefix.string()})
      .fails(4, "slurm: on -> off")
      .fails(4, "other-cc -> gcc")
      .fails(4, "--enable-mpi-cxx");
  CHECK(
      contains(column(box.json({"plan", "4.1.4", "--prefix", prefix.string()})["findings"], "id"), "would-downgrade"));
  CHECK_FALSE(contains(
      column(box.json({"plan", "4.1.4", "--prefix", prefix.string(), "--like", prefix.string()})["findings"], "id"),
      "would-downgrade"));
  put(prefix / "bin/python3", "");
  const auto before = snapshot(prefix);
  box.try_install({"--prefix", prefix.string(), "--replace"}).fails(4, "bin/python3");
  CHECK(snapshot(prefix) == before);
}

} // namespace
} // namespace ompiup::test
