#include "base/pattern.hpp"
#include "base/quote.hpp"
#include "harness/sandbox.hpp"

namespace ompiup::test {
namespace {

TEST_CASE("a mistyped command line gets exit code 2 and a way forward", "[cli]") {
  const Sandbox box;
  box.ompiup({}).fails(2, "no command");
  box.ompiup({"instal", "5.0.7"}).fails(2, "did you mean `install`?");
  box.ompiup({"install", "5.0.7", "--debgu"}).fails(2, "did you mean `--debug`?");
  box.ompiup({"install", "5.0.7", "--with-ucx"}).fails(2, "--with NAME");
  box.ompiup({"install", "5.0.7", "--with", "ucs"}).fails(2, "did you mean");
  box.ompiup({"install", "5.0.7", "--skip-check", "rnig"}).fails(2, "did you mean `ring`?");
  box.ompiup({"install", "5.0.7", "--name", "../x"}).fails(2, "cannot be the name");
  CHECK(box.ompiup({"install", "banana", "--json"}).fails(2, "does not name a version").json()["error"]["id"] ==
        "bad-spec");
  box.ompiup({"uninstall", "5.0.7"}).fails(2, "did you mean `remove`?");
  box.ompiup({"help", "plna"}).fails(2, "did you mean `plan`?");
  box.ompiup({"env", "5.0.7", "--shell", "bsh"}).fails(2, "did you mean `bash`?");
  box.ompiup({"install", "5,0,7"}).fails(2, "did you mean `5.0.7`?");
  box.ompiup({"plan", "4.10"}).fails(3, "did you mean `4.1`?");
  box.ompiup({"fetch", "5.0.77", "--to", "mirror"}).fails(3, "did you mean `5.0.7`?");
  CHECK_FALSE(os::is_present(box.root()));
}

TEST_CASE("each verb has help with examples that parse, and is in the manual page and the reference", "[cli]") {
  Sandbox box;
  // A command that gets as far as this complaint was understood, and has done nothing.
  box.environment().set({{"OMPIUP_PROFILE", "/missing"}, {"GITHUB_ENV", "/dev/null"}});
  put(box / "page", box.ompiup({"man"}).succeeds().out);
  const auto page = box.shell("mandoc -Werror -Tascii -Owidth=200 page | sed 's/.\\x08//g'").succeeds().out;
  const auto reference = os::read_file(source_directory() / "docs/commands.md");
  const auto verbs = Pattern(R"(^  ([a-z]+) )").capture_all(box.ompiup({"help"}).succeeds().out);
  REQUIRE(verbs.size() >= 29);
  for (const auto& verb : verbs) {
    CAPTURE(verb);
    const auto help = box.ompiup({verb, "--help"}).succeeds().out;
    CHECK(box.ompiup({"help", verb}).out == help);
    CHECK(has_text(page, "ompiup " + verb + " [OPTIONS]"));
    CHECK(has_text(reference, "`" + verb));
    for (const auto& flag : Pattern(R"(^  (?:-\w,)?(--[\w-]+))").capture_all(help)) {
      CAPTURE(flag);
      CHECK(has_text(page, flag));
      CHECK(has_text(reference, flag));
    }
    const auto start = help.find("\nExample");
    const auto examples = Pattern(R"(ompiup ((?:[^|&>)'\n]|'[^']*')+))")
                              .capture_all(help.substr(start, help.find("\n`ompiup --help`") - start));
    REQUIRE_FALSE(examples.empty());
    for (const auto& example : examples) {
      CAPTURE(example);
      auto arguments = split_shell_words(example).value();
      std::ranges::replace(arguments, std::string("mofed-slurm"), "/missing");
      const auto result = box.ompiup(arguments);
      CHECK((result.code == 0 || has_text(result.err, "there is no profile `/missing`")));
    }
  }
  CHECK(Pattern(R"(ompiup \d+\.\d+\.\d+\n)").matches(box.ompiup({"--version"}).succeeds().out));
}

TEST_CASE("only a terminal gets colour, and none does with NO_COLOR", "[cli]") {
  const Sandbox box;
  CHECK_THAT(box.shell("script -qc '$OMPIUP instal' /dev/null").out, Contains("\033[1;31merror:"));
  CHECK_THAT(box.shell("NO_COLOR=1 script -qc '$OMPIUP instal' /dev/null").out,
             Contains("error:") && !Contains("\033"));
  CHECK_THAT(box.ompiup({"instal"}).err, StartsWith("error:"));
}

TEST_CASE("names are found, removed several at a time, and missed aloud", "[cli]") {
  const Sandbox box;
  for (const char* verb : {"verify", "doctor", "rebuild"}) {
    box.ompiup({verb, "--all", "-q"}).fails(0, "nothing is installed in");
  }
  box.install({"--skip-check", "all", "--name", "4.1.4-a"});
  box.install({"--skip-check", "all", "--name", "4.1.4-b"});
  box.ompiup({"default", "4.1.4"}).fails(1, "did you mean one of 4.1.4-a, 4.1.4-b?");
  box.ompiup({"install", "4.1.4-a"}).fails(2, "`ompiup rebuild 4.1.4-a`");
  box.ompiup({"install", "4.1.4", "--mca", "btl", "self"}).fails(2, "write `--mca NAME=VALUE`");
  box.ompiup({"remove", "4.1.4-a", "4.1.4-c"}).fails(1, "`4.1.4-c` is not installed");
  CHECK(box.json({"remove", "4.1.4-a", "4.1.4-b"})["removed"] == Strings{"4.1.4-a", "4.1.4-b"});
  CHECK(box.json({"list"})["installs"].empty());
}

TEST_CASE("a series names its newest install to the verbs that delete nothing", "[cli]") {
  const Sandbox box;
  box.install({"--skip-check", "all"});
  CHECK(box.json({"show", "4.1"})["plan"]["name"] == "4.1.4");
  box.ompiup({"verify", "4.1"}).succeeds();
  box.ompiup({"doctor", "4.1"}).succeeds();
  CHECK_THAT(box.ompiup({"default", "4.1"}).succeeds().out, Contains("openmpi/4.1.4 is the default"));
  box.ompiup({"remove", "4.1"}).fails(1, "is not installed");
}

} // namespace
} // namespace ompiup::test
