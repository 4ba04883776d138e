#include "base/quote.hpp"
#include "harness/cluster.hpp"
#include "harness/manual.hpp"
#include "os/hash.hpp"
#include "yaml/node.hpp"

namespace ompiup::test {
namespace {

// What the manual takes for granted: releases and nightlies, which are toys here, a module system, and a program.
struct Reader {
  Sandbox box;

  Reader() {
    std::string sums;
    for (const std::string version : {"4.1.8", "5.0.7"}) {
      os::copy_entry(box.toy(version), box / "mirror" / fs::path(box.toy(version)).filename());
      sums += fmt::format("{}: {}, ", version, os::hash_file(box.toy(version)));
    }
    const std::string snapshot = "v5.0.x-202601010000-aaaaaaa";
    os::copy_entry(box.toy("5.0.9rc1", "", snapshot), box / fmt::format("mirror/openmpi-{}.tar.bz2", snapshot));
    put(box / "etc/recipes/releases.yaml",
        fmt::format("branches: {{main: 6.1.0a1, v5.0.x: 5.0.7}}\nreleases: {{{}}}", sums));
    os::copy_entry(source_directory() / "tests/programs/ring.c", box / "ring.c");
    fs::create_directories(box / "etc/recipes.d");
    put(box / "core/gcc/13.2", fmt::format("#%Module\nsetenv CC {}\n", system_program("gcc")));
    auto& environment = box.environment();
    environment.unset("OMPIUP_ROOT");
    environment.set({{"OMPIUP_MIRROR", (box / "mirror").string()}, {"MODULEPATH", (box / "core").string()}});
    environment.prepend_path("PATH", program().parent_path());
  }

  // The page's `sh` blocks in their order, with the files that its `yaml` blocks show. Only `bash` blocks are left out:
  // they set a machine up.
  std::string script_of(const std::string& page) const {
    auto script = module_system("lmod") + "set -x\n";
    for (const auto& block :
         Pattern("(?s)^```((?:sh|yaml)\n.*?)^```$").capture_all(os::read_file(source_directory() / page))) {
      const auto text = block.substr(block.find('\n') + 1);
      const auto file = Pattern(R"(\A# ([\w./-]+))").capture(text);
      if (file.starts_with(".git")) {
        continue; // a CI service's own file, which has a test of its own
      }
      // A command that fails before `&&` would not stop the script.
      script += block.starts_with("sh") ? replace_all(text, " && ", "; ")
                                        : fmt::format("printf %s {} >{}{}\n", quote_sh(text),
                                                      file.starts_with("recipes.d/") ? "etc/" : "", file);
    }
    return Pattern("/(opt|media)/").replace(script, box.path().string() + R"(/\1/)");
  }

  std::vector<yaml::Node> values_in(const yaml::Node& node, const Strings& path) const {
    std::vector<yaml::Node> found;
    for (const auto& item : node.items()) {
      for (const auto& [name, value] : item.entries()) {
        if (name == path.front()) {
          append(found, path.size() == 1 ? value.items() : values_in(value, {path.begin() + 1, path.end()}));
        }
      }
    }
    return found;
  }
};

TEST_CASE_METHOD(Reader, "the manual's examples work", "[manual]") {
  const auto [page, words] = GENERATE(table<std::string, std::string>({{"README.md", "5.0.7@1 is live again"},
                                                                       {"docs/guide-ci.md", "ring of 4"},
                                                                       {"docs/guide-home.md", "ring of 2"},
                                                                       {"docs/install.md", ""},
                                                                       {"docs/recipes.md", "slow to start"}}));
  CAPTURE(page);
  CHECK_THAT(box.shell(script_of(page)).succeeds().out, Contains(words));
}

TEST_CASE_METHOD(Reader, "the examples of purge work", "[manual]") {
  box.build_by_hand("4.1.8", box / "opt/openmpi");
  fs::create_directories(box / "home/src");
  os::copy_tree(box / "opt/openmpi", box / "home/src/ompi");
  put(box / "opt/openmpi/lib/openmpi/mca_pmix_pmix120.so", "");
  CHECK_THAT(box.shell(script_of("docs/purge.md")).succeeds().out,
             Contains("moved 1 file") && Contains("Restored 1 file"));
}

TEST_CASE_METHOD(Reader, "the admin's guide works on a cluster", "[cluster]") {
  require_root();
  const Cluster cluster(box);
  CHECK_THAT(cluster.shell("login", script_of("docs/guide-admin.md")).succeeds().out,
             Contains("4.1.8-gcc13") && Contains("5.0.7@1 is live again") && Contains("Removed: 4.1.8-gcc13"));
}

TEST_CASE_METHOD(Reader, "the commands of the CI examples work, and build only once", "[manual]") {
  const auto examples = code_blocks(source_directory() / "docs/guide-ci.md", "yaml");
  const bool is_github = GENERATE(true, false);
  const auto example = yaml::Node::parse(examples.at(is_github ? 0 : 1), "example");
  std::string script =
      "export CI_PROJECT_DIR=$PWD GITHUB_ENV=$PWD/variables GITHUB_OUTPUT=$PWD/mpi.env; : >variables; : >mpi.env\n";
  for (const auto& [name, value] :
       values_in(example, is_github ? Strings{"jobs", "test", "env"} : Strings{"variables"}).at(0).entries()) {
    script += fmt::format("export {}={}\n", name, value.text());
  }
  auto steps = values_in(example, is_github ? Strings{"jobs", "test", "steps", "run"} : Strings{"plan", "script"});
  append(steps, values_in(example, {"test", "script"}));
  for (const auto& step : steps) {
    script += step.text() + "\nwhile read -r line; do export \"$line\"; done <variables\n";
  }
  CHECK_THAT(box.shell(script).succeeds().out, Contains("Installed mpi") && Contains("ring of 4"));
  const auto key = os::read_file(box / "mpi.env");
  CHECK(Pattern(R"(\w+=[0-9a-f]{64}\n)").matches(key));
  CHECK_THAT(box.shell(script).succeeds().out, Contains("Nothing to do") && Contains("ring of 4"));
  CHECK(os::read_file(box / "mpi.env") == key);
}

TEST_CASE("every link of the manual leads somewhere, and every example is one that a test runs", "[manual]") {
  Strings with_examples;
  for (const auto& page : manual_pages()) {
    append(with_examples, code_blocks(page, "sh").empty() ? Strings{} : Strings{page.stem().string()});
    for (const auto& link : Pattern(R"(\]\(([^)]+)\))").capture_all(os::read_file(page))) {
      CAPTURE(page, link);
      const auto mark = std::min(link.find('#'), link.size());
      const auto text = os::read_file(mark == 0 ? page : page.parent_path() / link.substr(0, mark));
      Strings anchors{""};
      for (const auto& heading : Pattern("^#+ (.*)").capture_all(text)) {
        anchors.push_back("#" + replace_all(Pattern(R"([^\w -])").replace(to_lower(heading), ""), " ", "-"));
      }
      CHECK(contains(anchors, link.substr(mark)));
    }
  }
  CHECK(with_examples == Strings{"guide-admin", "guide-ci", "guide-home", "install", "purge", "recipes", "README"});
}

} // namespace
} // namespace ompiup::test
