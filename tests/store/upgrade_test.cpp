#include "base/pattern.hpp"
#include "harness/toy_site.hpp"

// The release of format 1 itself writes what these tests then open.
namespace ompiup::test {
namespace {

struct Upgraded : ToySite {
  Upgraded() {
    box.use_binary_cache();
    box.use_program(first_release());
  }

  void upgrade() { box.use_program(program()); }
};

// Every key of the objects in `json`, with the keys above it.
void add_keys(const Json& json, const std::string& path, Strings& keys) {
  if (json.is_structured()) {
    for (const auto& item : json.items()) {
      const auto below = json.is_object() ? path + "." + item.key() : path;
      append_unique(keys, below);
      add_keys(item.value(), below, keys);
    }
  }
}

TEST_CASE_METHOD(Upgraded, "after an upgrade nothing is compiled until something changes", "[upgrade]") {
  offer_ucx();
  put(box / "platform", "one");
  put(box / "wrapper", "#!/bin/sh\nexec gcc \"$@\"\n");
  put(box / "outside", "one");
  fs::create_symlink(box / "outside", checkout / "linked");
  const auto profile =
      fmt::format("configure: --with-platform={}\ncompiler: {{cc: ./wrapper}}\nfeatures: {{ucx: build}}\n"
                  "build: {{env: {{CPPFLAGS: -DONE}}}}\n",
                  box / "platform");
  box.profile(profile);
  install();
  upgrade();
  CHECK(install() == "unchanged");
  CHECK(box.json({"gc"})["removed"].empty());
  SECTION("settings") {
    CHECK(install({"--mca", "btl=self"}) == "restored");
    CHECK(install({"--mca", "btl=self"}) == "unchanged");
    CHECK(lines(os::read_file(box / "ucx-builds")).size() == 1);
  }
  SECTION("a file") {
    append_to(box / GENERATE("platform", "wrapper", "outside"), "# two\n");
    CHECK(install() == "built");
  }
  SECTION("the environment") {
    box.profile(replace_all(profile, "ONE", "TWO"));
    CHECK(install() == "built");
    CHECK(lines(os::read_file(box / "ucx-builds")).back() == "with -DTWO");
  }
}

TEST_CASE_METHOD(Upgraded, "a root, cache and lock of the first release open whole", "[upgrade]") {
  const std::string snapshot = "v5.0.x-202601010000-aaaaaaa";
  os::copy_entry(box.toy("5.0.8rc1", "night", snapshot), box / fmt::format("mirror/openmpi-{}.tar.bz2", snapshot));
  box.profile("sources: {mirrors: mirror}\ninstalls: [{spec: 'nightly:v5.0.x', name: night, prefix: opt/night}]");
  box.json({"sync"});
  hide("good");
  install();
  hide("bad");
  install({"--force"});
  box.json({"rollback", "x"});
  os::remove_tree(box / "mirror");
  const auto lock = os::read_file(box / "ompiup.lock");
  upgrade();

  CHECK(box.json({"sync", "--locked"})["installs"][0]["outcome"] == "unchanged");
  CHECK(install({"--mca", "btl=self"}) == "restored");
  CHECK(hidden() == "good");
  box.shell("cp -a root copy").succeeds();
  box.ompiup({"remove", "night", "--root", "copy"}).fails(1, "is a copy");
  box.json({"remove", "night", "x"});
  CHECK_FALSE(os::is_present(box.root() / ".store/.kept"));
  const auto restored = box.ompiup({"sync", "--json"}).succeeds();
  CHECK(Json::parse(restored.out)["installs"][0]["outcome"] == "restored");
  CHECK(has_text(restored.err, "`ompiup rebuild night` makes them"));
  CHECK(os::read_file(box / "ompiup.lock") == lock);

  // Once the cache has both builds, the newer one is taken.
  CHECK(box.json({"rebuild", "night"})["installs"][0]["outcome"] == "built");
  box.json({"remove", "night"});
  const auto again = box.ompiup({"sync", "--json"}).succeeds();
  CHECK(Json::parse(again.out)["installs"][0]["outcome"] == "restored");
  CHECK_FALSE(has_text(again.err, "makes them"));
}

TEST_CASE_METHOD(Upgraded, "a rollback holds across an upgrade", "[upgrade]") {
  put(box / "platform", "one");
  box.profile(fmt::format("keep: 1\nconfigure: --with-platform={}", box / "platform"));
  install();
  SECTION("of a source, before it") {
    put(checkout / "NOTE", "second");
    install();
    box.json({"rollback", "x"});
    upgrade();
    CHECK(install() == "unchanged");
  }
  SECTION("of settings, after it") {
    upgrade();
    install({"--mca", "btl=self"});
    box.json({"rollback", "x"});
    CHECK(install({"--mca", "btl=self"}) == "unchanged");
  }
}

TEST_CASE_METHOD(Upgraded, "every JSON key and flag of the first release is still there", "[upgrade]") {
  box.profile(fmt::format("keep: 1\nmca: {{btl: self}}\ninstalls: [{{spec: {}, name: x}}]", checkout));
  const auto interface = [&] {
    Strings keys;
    for (const auto& command : std::vector<Strings>{{"plan", "5.0.7"},
                                                    {"sync", "--dry-run"},
                                                    {"sync"},
                                                    {"rebuild", "x", "--force"},
                                                    {"list"},
                                                    {"show", "x"},
                                                    {"env", "x"},
                                                    {"verify", "x"},
                                                    {"default", "x"},
                                                    {"rollback", "x"},
                                                    {"gc"},
                                                    {"detect"},
                                                    {"available"},
                                                    {"profile"},
                                                    {"remove", "x"}}) {
      add_keys(box.json(command), command.front(), keys);
    }
    std::erase_if(keys,
                  [](const std::string& key) { return has_text(key, ".seconds.") || has_text(key, "findings."); });
    add_keys(Json::parse(box.ompiup({"schema"}).succeeds().out)["properties"], "profile", keys);
    const auto offers = [&](const std::string& line) {
      return Pattern(R"(^([\w-]+)\t)").capture_all(box.ompiup({"complete", "--", line}).succeeds().out);
    };
    for (const auto& verb : offers("ompiup ")) {
      for (const auto& flag : offers("ompiup " + verb + " -")) {
        keys.push_back(verb + " " + flag);
      }
    }
    os::remove_tree(cache);
    return keys;
  };
  auto lost = interface();
  REQUIRE_THAT(lost, HasAll({"plan.configure.why", "sync.installs.action", "install --with", "profile.keep"}));
  upgrade();
  const auto present = interface();
  std::erase_if(lost, [&](const std::string& key) { return contains(present, key); });
  CAPTURE(lost);
  CHECK(lost.empty());
}

TEST_CASE_METHOD(Upgraded, "plan --force plans the build that install --force makes", "[upgrade]") {
  const auto archive = box.toy("5.0.7");
  box.json({"install", archive});
  upgrade();
  const auto before = box.json({"plan", archive})["cache_key"];
  const auto foretold = box.json({"plan", archive, "--force"})["cache_key"];
  box.json({"install", archive, "--force"});
  CHECK(box.json({"show", "5.0.7"})["plan"]["cache_key"] == foretold);
  CHECK(before != foretold);
}

} // namespace
} // namespace ompiup::test
