#include "harness/sandbox.hpp"
#include "harness/server.hpp"

namespace ompiup::test {
namespace {

// Each refusal must come within 500 MB of address space and 20 s of processor time, and write no large file.
struct Capped {
  Sandbox box;

  Capped() { box.wrap({"prlimit", "--as=500000000", "--cpu=20", "--fsize=100000000"}); }
};

std::string repeated(const std::string& text, std::size_t count) { return join(Strings(count, text), ""); }

std::string multiplying_aliases(const std::string& seed, int levels) {
  auto text = fmt::format("a0: &a0 {}\n", seed);
  for (int level = 1; level <= levels; ++level) {
    text += fmt::format("a{0}: &a{0} [{1}]\n", level, repeated(fmt::format("*a{}, ", level - 1), 10));
  }
  return text;
}

TEST_CASE_METHOD(Capped, "a profile past a limit is refused", "[limits][native]") {
  std::string chain = "a0: &a0 [x]\n";
  for (int level = 1; level < 100; ++level) {
    chain += fmt::format("a{0}: &a{0} [*a{1}]\n", level, level - 1);
    put(box / fmt::format("{}.yaml", level), fmt::format("extends: [{0}.yaml, {0}.yaml]", level + 1));
  }
  put(box / "20.yaml", "");
  for (const auto& [text, words] : std::vector<std::pair<std::string, std::string>>{
           {repeated("# comment\n", 110'000), "larger than 1 MiB"},
           {"mca: " + repeated("[", 900'000), "ompiup.yaml:1: lists and maps are nested more than 32 deep"},
           {repeated("- ", 400'000), "nested more than 32 deep"},
           {chain, "ompiup.yaml:32: lists and maps are nested"},
           {"configure: [" + repeated("a,", 500'000) + "]", "more than 50000 words"},
           {fmt::format("load_modules: [&a {}, {}]", repeated("a ", 30'000), repeated("*a,", 100)),
            "more than 50000 words"},
           {"configure: " + repeated("--with-a ", 1001), "more than 1000 arguments"},
           {multiplying_aliases("x", 12), "ompiup.yaml:6: with its aliases expanded"},
           {multiplying_aliases(repeated("x", 60'000), 3), "or 8.0 MB"},
           {"root: " + repeated("a", 70'000), "longer than 65536 bytes"},
           {"root: " + repeated("$HOME", 10'000), "longer than the system allows"},
           {"extends: 1.yaml", "more than 32 profiles"},
           {fmt::format("installs: [{{spec: [{}], debug: [{}]}}]", repeated("5.0,", 9000), repeated("no,", 9000)),
            "multiplies out to more than 5000"}}) {
    CAPTURE(words);
    box.profile(text);
    box.ompiup({"sync", "--dry-run"}).fails(2, words);
  }
  box.ompiup({"list", "--profile", "/dev/zero"}).fails(2, "larger than 1 MiB");
}

TEST_CASE_METHOD(Capped, "a profile just within the limits is planned", "[limits][native]") {
  std::string text = "mca:\n";
  for (int i = 0; i < 5000; ++i) {
    text += fmt::format("  p{}: {}\n", i, i);
  }
  text += "configure:\n";
  for (int i = 0; i < 1000; ++i) {
    text += fmt::format("  - --enable-x{}\n", i);
  }
  box.profile(text + "overrides:\n" + repeated("  - {when: '5', keep: 1}\n", 5000));
  CHECK(box.json({"plan", "5.0.7"})["mca"].size() >= 5000);
}

TEST_CASE_METHOD(Capped, "an archive past a limit is refused", "[limits][native]") {
  box.shell("truncate -s 5G big && tar -cSf big.tar big && touch f && tar -b1 -cf - f | head -c 512 >entry").succeeds();
  box.ompiup({"install", "big.tar"}).fails(3, "holds more than 4.0 GB");
  put(box / "many.tar", repeated(os::read_file(box / "entry"), 200'001));
  box.ompiup({"install", "many.tar"}).fails(3, "more than 200000 entries");
  CHECK_FALSE(os::is_present(box.root()));
}

TEST_CASE_METHOD(Capped, "a download past a limit is refused, and leaves nothing", "[limits][native]") {
  Server server(box / "www");
  put(box / "www/a.tar", "x");
  server.plan_faults(".tar", {Fault::huge});
  box.ompiup({"install", server.url() + "/a.tar"}).fails(3, "larger than the limit of 1.0 GB");
  CHECK(os::expand_glob(box.path(), "home/.cache/ompiup/sources-v1/*.part").empty());
  server.plan_faults(".tar", std::vector(50, Fault::redirect));
  box.ompiup({"install", server.url() + "/a.tar"}).fails(3, "(10) redirects");
  put(box / "www/nightly/open-mpi/main/latest_snapshot.txt", "x");
  server.plan_faults(".txt", {Fault::endless});
  box.ompiup({"install", "nightly:main", "--mirror", server.url()}).fails(3, "larger than the limit of 16.8 MB");
}

TEST_CASE_METHOD(Capped, "a probe past the limit is stopped, with a warning", "[limits][native]") {
  put(box / "image/usr/bin/ofed_info", "#!/bin/sh\nexec yes\n");
  box.ompiup({"detect", "--sysroot", "image"}).fails(0, "`ofed_info -s` printed more than 8.0 MB");
}

} // namespace
} // namespace ompiup::test
