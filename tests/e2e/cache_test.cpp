#include "support/sandbox.hpp"

#include <list>

namespace ompiup::test {
namespace {

struct Cached {
  Sandbox box;
  fs::path entries = box / "home/.cache/ompiup/binaries-v1";

  Cached() {
    box.use_binary_cache();
    put(box / "cc", "#!/bin/sh\nexec gcc $(cat \"$0.flags\") \"$@\"\n");
    put(box / "cc.flags", "");
    put(box / "include/extra.h", "1");
    put(box / "platform", "1");
    box.fake_ucx();
    box.environment().set("CPATH", (box / "include").string());
    box.profile(
        fmt::format("compiler: {{cc: ./cc, fc: none}}\nfeatures: {{ucx: ./ucx}}\nconfigure: --with-platform={}\n",
                    box / "platform"));
  }

  std::string on_empty_root(const Strings& flags = {}, const std::string& note = "") const {
    os::remove_tree(box.root());
    return box.install(flags, note)["outcome"];
  }
};

TEST_CASE_METHOD(Cached, "the same plan on an empty root comes from the cache, checked and with its own settings",
                 "[cache]") {
  CHECK(on_empty_root({"--mca", "btl=self"}) == "built");
  const auto built = box.json({"show", "4.1.4"});
  CHECK(on_empty_root() == "restored");
  const auto restored = box.json({"show", "4.1.4"});
  CHECK(restored["source_sha256"] == built["source_sha256"]);
  CHECK(column(restored["checks"], "status") == column(built["checks"], "status"));
  CHECK_THAT(os::read_file(box.root() / "4.1.4/etc/openmpi-mca-params.conf"), !Contains("btl = self"));
  for (const char* flag : {"--no-cache", "--plain", "--force"}) {
    CHECK(on_empty_root({flag}) == "built");
  }
}

TEST_CASE_METHOD(Cached, "whatever could shape the binaries is a miss, even when changed in place", "[cache]") {
  on_empty_root({"--skip-check", "all"});
  for (const char* change :
       {"touch -r include/extra.h old && printf 2 >include/extra.h && touch -r old include/extra.h",
        "touch include/new.h", "echo '#define NEW' >>ucx/include/ucp/api/ucp.h",
        "echo 'int f;' | gcc -shared -x c - -o ucx/lib/libucp.so", "echo -DA_MACRO >cc.flags", "echo '# upgraded' >>cc",
        "echo 2 >platform"}) {
    CAPTURE(change);
    box.shell(change).succeeds();
    CHECK(on_empty_root({"--skip-check", "all"}) == "built");
  }
  CHECK(on_empty_root({"--skip-check", "all"}) == "restored");
  CHECK(on_empty_root({"--skip-check", "all"}, "other source") == "built");
  box.environment().set("SOURCE_DATE_EPOCH", "1");
  CHECK(on_empty_root({"--skip-check", "all"}) == "built");
}

TEST_CASE_METHOD(Cached, "a damaged or failing entry is a miss with a notice", "[cache]") {
  std::string notice = "is damaged";
  SECTION("damaged") {
    on_empty_root();
    append_to(os::list_directory(entries).at(0), "x");
  }
  SECTION("failing") {
    box.environment().set("TOY_FAULT", "sum");
    box.try_install().fails(5, "reduce-scatter");
    CHECK(os::list_directory(entries).empty());
    on_empty_root({"--skip-check", "all"});
    box.environment().unset("TOY_FAULT");
    notice = "fails its checks here";
  }
  os::remove_tree(box.root());
  CHECK(box.try_install().fails(0, notice).json()["installs"][0]["outcome"] == "built");
  CHECK(on_empty_root() == "restored");
}

TEST_CASE_METHOD(Cached, "a shared cache takes writers side by side, serves others, and is trimmed", "[cache]") {
  append_to(box / "ompiup.yaml", "checks: {skip: all}\ncache: {shared: shared}\n");
  std::list<Background> writers;
  for (const char* name : {"a", "b", "c"}) {
    writers.emplace_back(box.command({"install", box.toy("4.1.4"), "--name", name}));
  }
  CHECK(std::ranges::all_of(writers, [](Background& writer) { return writer.wait() == 0; }));
  CHECK(os::list_directory(box / "shared/binaries-v1").size() == 3);
  CHECK(on_empty_root({"--name", "b", "--cache", "another"}) == "restored");
  CHECK(box.json({"gc"})["removed"].empty());
  box.profile("cache: {shared: shared, max_size: 1K}");
  CHECK(box.json({"gc"})["removed"].size() == 6);
  CHECK(os::list_directory(entries).empty());
}

TEST_CASE("compare tells the same build from another", "[cache]") {
  const Sandbox box;
  box.install();
  box.install({"--force", "--plain"});
  CHECK(box.json({"compare", "4.1.4@1", "4.1.4"})["same"] == true);
  box.install({"--with", "slurm", "--fc", "none", "--replace", "--", "CFLAGS=-O2"});
  const auto other = box.ompiup({"compare", "4.1.4@2", "4.1.4"}).fails(5, "").out;
  CHECK_THAT(other, Contains("include/mpi.mod is only in the first") && Contains("plm/slurm is only in the second") &&
                        Contains("lib/libmpi.so.40 differs") && Contains("TOY_COMPONENTS in toy_config.h differs"));
}

} // namespace
} // namespace ompiup::test
