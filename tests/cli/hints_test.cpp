#include "base/pattern.hpp"
#include "harness/sandbox.hpp"

namespace ompiup::test {
namespace {

// Runs the one command of `verb` that a message offers, as a user would paste it.
Result paste(const Sandbox& box, const std::string& message, const std::string& verb) {
  const auto command =
      Pattern(fmt::format(R"((?:`|^  )ompiup ((?:--\w+ (?:'[^']*'|\S+) )*{}\b[^`\n]*))", verb)).capture(message);
  CAPTURE(message);
  REQUIRE_FALSE(command.empty());
  return box.shell(fmt::format("{} {}", program(), command));
}

TEST_CASE("every command that a message or a recipe offers has a verb and flags that exist", "[hints]") {
  const Sandbox box;
  std::map<std::string, std::set<std::string>> flags_by_verb;
  for (const char* folder : {"src", "recipes", "templates"}) {
    os::walk(source_directory() / folder, [&](const fs::path& relative, const struct stat& status) {
      const auto text = S_ISREG(status.st_mode) ? os::read_file(source_directory() / folder / relative) : "";
      for (const auto& command : Pattern("`ompiup ([a-z][^`]*)`").capture_all(text)) {
        const auto flags = Pattern(R"(\s(--?[a-z][-a-z]*))").capture_all(command.substr(0, command.find(" -- ")));
        flags_by_verb[words(command).front()].insert(flags.begin(), flags.end());
      }
    });
  }
  REQUIRE(flags_by_verb.at("verify").contains("--nodes"));
  const auto common = box.ompiup({"--help"}).succeeds().out;
  for (const auto& [verb, flags] : flags_by_verb) {
    CAPTURE(verb);
    const auto own = box.ompiup({verb, "--help"}).succeeds().out;
    CHECK_THAT(own, Contains("ompiup " + verb));
    const auto declared = Pattern(R"(^  (-\S+))").capture_all(own + common);
    for (const auto& flag : flags) {
      CAPTURE(flag);
      CHECK(contains(split(join(declared, ","), ","), flag));
    }
  }
}

TEST_CASE("an offered command looks in the root that was named", "[hints]") {
  const Sandbox box;
  box.profile("checks: {skip: all}");
  const auto other = (box / "other").string();
  const auto made = box.ompiup({"--root", other, "install", box.toy("4.1.4"), "--no-publish"}).succeeds();
  paste(box, made.out, "publish").succeeds();
  CHECK(os::is_file(box / "other/4.1.4/bin/mpicc"));
  const auto missing = box.ompiup({"--root", other, "show", "nothing"}).fails(1, "is not installed");
  CHECK_THAT(paste(box, missing.err, "list").succeeds().out, Contains("4.1.4"));
}

TEST_CASE("the hint for a plan that was rolled back brings that plan back", "[hints]") {
  const Sandbox box;
  box.profile("checks: {skip: all}");
  const Strings changed{"install", box.toy("4.1.4"), "--mca", "btl=self"};
  box.ompiup({"install", box.toy("4.1.4")}).succeeds();
  box.ompiup(changed).succeeds();
  box.ompiup({"rollback", "4.1.4"}).succeeds();
  paste(box, box.ompiup(changed).succeeds().err, "publish").succeeds();
  CHECK_THAT(os::read_file(box.root() / "4.1.4/etc/openmpi-mca-params.conf"), Contains("btl = self"));
}

TEST_CASE("a rebuild that would lose a profile's settings names that profile", "[hints]") {
  const Sandbox box;
  put(box / "debug.yaml", "debug: true\nchecks: {skip: all}\n");
  box.install({"--profile", "debug.yaml", "--name", "mpi"});
  box.ompiup({"rebuild", "mpi", "--dry-run"}).fails(4, "debug.yaml, so name that profile with --profile");
  box.ompiup({"rebuild", "mpi", "--dry-run", "--profile", "debug.yaml"}).succeeds();
}

TEST_CASE("the hint for an install that awaits publishing publishes it", "[hints]") {
  const Sandbox box;
  box.install({"--no-publish", "--skip-check", "all"});
  box.ompiup({"run", "--", "true"}).fails(125, "ompiup publish 4.1.4@1");
  paste(box, box.ompiup({"default", "4.1.4"}).fails(1, "no live generation").err, "publish").succeeds();
  box.ompiup({"default", "4.1.4"}).succeeds();
}

TEST_CASE("what was nearly right gets the hint that cures it", "[hints]") {
  const Sandbox box;
  box.ompiup({"use", "5.0-debug"}).fails(1, "`ompiup install 5.0 --debug --name 5.0-debug`");
  box.ompiup({"run", "mpicc"}).fails(125, "put `--` before the command");
  box.ompiup({"plan", "5.0.7", "CC=clang"}).fails(2, "variables after `--`");
  CHECK_THAT(box.ompiup({"plan", "5.0.7", "--mca", "OMPI_MCA_btl=self"}).succeeds().out, Contains("write `btl`"));
  box.profile("root: trees");
  put(box / ".ompi-version", "5.0.7");
  box.shell("cd tmp && $OMPIUP run -- true").fails(125, "ompiup.yaml` names its root");
}

} // namespace
} // namespace ompiup::test
