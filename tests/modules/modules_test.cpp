#include "base/pattern.hpp"
#include "base/quote.hpp"
#include "harness/random.hpp"
#include "harness/sandbox.hpp"

namespace ompiup::test {
namespace {

const std::string k_awkward = R"(a "b" 'c' $HOME [exit] {x \ ]] `d` !e;#)";

TEST_CASE("real module systems load, default and exclude as they should", "[modules]") {
  const auto [system, format] =
      GENERATE(table<std::string, std::string>({{"lmod", "both"}, {"lmod", "tcl"}, {"tcl", "both"}}));
  CAPTURE(system, format);
  const Sandbox box;
  box.profile(fmt::format("checks: {{skip: all}}\nmodules:\n  format: {}\n  env:\n    AWKWARD: {}\n", format,
                          quote_yaml(k_awkward)));
  box.ompiup({"install", box.toy("4.1.4"), box.toy("5.0.7")}).succeeds();
  const auto with_modules = [&, start = module_system(system)](const std::string& script) {
    return box.shell(fmt::format("{}module use {}/modulefiles\n{}", start, box.root(), script));
  };
  const auto loaded =
      with_modules("module load openmpi/5.0.7; printenv MPI_HOME MPIFC AWKWARD LD_LIBRARY_PATH; command -v mpicc");
  const auto prefix = (box.root() / "5.0.7").string();
  CHECK(lines(loaded.succeeds().out) ==
        Strings{prefix, prefix + "/bin/mpifort", k_awkward, prefix + "/lib", prefix + "/bin/mpicc"});
  CHECK_THAT(with_modules("unset MANPATH; module load openmpi; printenv MANPATH").out, Contains("4.1.4/share/man:"));
  CHECK(with_modules("module load openmpi; module unload openmpi; echo ${MPI_HOME-none} $PATH").out ==
        "none " + system_path() + "\n");
  CHECK(split(with_modules("module load openmpi/4.1.4; module load openmpi/5.0.7 || true; echo $LD_LIBRARY_PATH").out,
              ":")
            .size() == 1);

  CHECK(column(box.json({"list"})["installs"], "default") == Strings{"true", "false"});
  box.ompiup({"default", "5.0.7"}).succeeds();
  box.install({"--force"});
  CHECK(with_modules("module load openmpi; echo $MPI_HOME").out == prefix + "\n");
  box.ompiup({"remove", "5.0.7"}).fails(0, "was the default module");
  with_modules("module load openmpi").succeeds();
}

TEST_CASE("the site's own modules and default are left alone", "[modules]") {
  const Sandbox box;
  box.profile("checks: {skip: all}\nmodules: {dir: site}");
  put(box / "site/openmpi/4.1.4", "#%Module\n");
  put(box / "site/openmpi/.version", "#%Module\nset ModulesVersion 3.1\n");
  const auto before = snapshot(box / "site");
  box.try_install().fails(4, "is not this install's");
  box.install({"--name", "ours"});
  box.ompiup({"default", "ours"}).fails(1, "ompiup did not write it");
  box.ompiup({"remove", "ours"}).succeeds();
  CHECK(snapshot(box / "site") == before);
}

TEST_CASE("any text in a variable arrives unchanged through each module system and each shell", "[modules][property]") {
  Sandbox box;
  Random random;
  const bool has_lua = GENERATE(true, false);
  Strings names;
  std::string variables;
  std::string expected;
  for (int i = 0; i < 150; ++i) {
    const auto value = i == 0 ? k_awkward : random.awkward_text();
    if (value.empty() || (!has_lua && Pattern(R"([\x80-\xff]| $)").found_in(value))) {
      continue;
    }
    names.push_back(fmt::format("V{}", i));
    variables += fmt::format("{}: {}, ", names.back(), quote_yaml(value));
    expected += value + "\n";
  }
  box.profile(fmt::format("checks: {{skip: all}}\nmodules: {{format: {}, env: {{{}}}}}\n", has_lua ? "both" : "tcl",
                          variables));
  box.install();
  box.environment().set("LANG", GENERATE("C", "C.UTF-8"));
  const auto show = "/usr/bin/printenv " + join(names, " ");
  const auto check = [&](const Result& result) { CHECK(lines(result.succeeds().out) == lines(expected)); };
  const auto through = [&](const std::string& system) {
    CAPTURE(system);
    check(
        box.shell(fmt::format("{}module use root/modulefiles; module load openmpi; {}", module_system(system), show)));
  };
  through("lmod");
  through("tcl");

  check(box.shell("$OMPIUP run 4.1.4 -- " + show));
  for (const char* shell : {"dash", "bash", "zsh"}) {
    check(box.shell("eval \"$($OMPIUP env 4.1.4)\"; " + show, {shell, "-c"}));
  }
  check(box.shell("$OMPIUP env 4.1.4 --shell fish | source; " + show, {"fish", "-c"}));
  check(box.shell("$OMPIUP env 4.1.4 --shell csh >settings; source settings; " + show, {"tcsh", "-fc"}));
  check(box.shell("eval \"`$OMPIUP env 4.1.4 --shell csh`\"; " + show, {"tcsh", "-fc"}));
  check(box.shell("$OMPIUP env 4.1.4 --shell github >file; mapfile -t all <file; env \"${all[@]}\" " + show));
}

TEST_CASE("env gives each shell the same search paths as run", "[modules]") {
  Sandbox box;
  box.install({"--skip-check", "all"});
  box.environment().set({{"OPAL_PREFIX", "/other"}, {"PKG_CONFIG_PATH", "/mine"}});
  const std::string show = "printenv PATH LD_LIBRARY_PATH PKG_CONFIG_PATH MANPATH OPAL_PREFIX";
  const auto expected = box.ompiup({"run", "4.1.4", "--", "sh", "-c", show}).out;
  CHECK_THAT(expected, Contains("/lib\n") && Contains("pkgconfig:/mine\n") && EndsWith("/man:\n"));
  for (const std::string shell : {"bash", "zsh", "fish", "csh"}) {
    CAPTURE(shell);
    put(box / "settings", box.ompiup({"env", "4.1.4", "--shell", shell}).succeeds().out);
    CHECK(box.shell("source ./settings; /usr/bin/" + show, {shell == "csh" ? "tcsh" : shell, "-c"}).out == expected);
  }
  box.environment().set("CMAKE_PREFIX_PATH", "/a\nEVIL=1");
  const auto file = box.ompiup({"env", "4.1.4", "--shell", "github"}).succeeds().out;
  CHECK_THAT(file, Contains("\nOPAL_PREFIX=\n") && Contains("/bin:" + system_path() + "\n") && !Contains("\nHOME="));
  const auto block = Pattern(R"(^CMAKE_PREFIX_PATH<<(\w+)\n.*:/a\nEVIL=1\n(\w+)$)").groups(file).value();
  CHECK(block[0] == block[1]);
}

TEST_CASE("a load that fails with status 0, as in Environment Modules 3.2, stops the plan", "[modules]") {
  Sandbox box;
  // Version 5 without its two signs of failure: its status, and the last line of the code that it prints.
  put(box / "bin/modulecmd",
      fmt::format("#!/bin/sh\ntclsh {} \"$@\" | sed '/^test 0/d'\n", quote_sh(modulecmd().string())));
  put(box / "core/tools/1", "#%Module\nconflict rival\n");
  put(box / "core/rival/1", "#%Module\n");
  put(box / "core/.modulerc", "#%Module\nmodule-alias kit tools/1\n");
  box.environment().prepend_path("PATH", box / "bin");
  box.environment().set("MODULEPATH", (box / "core").string());
  const auto plan = [&](const std::string& modules) {
    box.profile(fmt::format("load_modules: [{}]", modules));
    return box.ompiup({"--json", "plan", "5.0.7"});
  };
  plan("gcc/99").fails(4, "cannot load the module gcc/99");
  plan("rival, tools").fails(4, "tools is not in LOADEDMODULES");
  CHECK(plan("tools").succeeds().json()["modules"]["load"] == Json{"tools/1"});
  CHECK(plan("kit, tools/1").succeeds().json()["modules"]["load"] == Json{"kit", "tools/1"});
}

TEST_CASE("man searches the system's pages after a load and an unload exactly if it did before", "[modules]") {
  const auto [system, format] =
      GENERATE(table<std::string, std::string>({{"lmod", "both"}, {"lmod", "tcl"}, {"tcl", "both"}}));
  CAPTURE(system, format);
  const Sandbox box;
  box.profile(fmt::format("checks: {{skip: all}}\nmodules: {{format: {}}}\n", format));
  box.install();
  for (const auto& [start, searches] : std::map<std::string, bool>{{"unset MANPATH", true},
                                                                   {"export MANPATH=", true},
                                                                   {"export MANPATH=/a:", true},
                                                                   {"export MANPATH=/a", false}}) {
    const auto said =
        box.shell(fmt::format("{}module use root/modulefiles; {}\n"
                              "for verb in load unload load; do module $verb openmpi; echo \":$MANPATH:\"; done",
                              module_system(system), start));
    CAPTURE(start, said.out);
    const auto paths = lines(said.succeeds().out);
    REQUIRE(paths.size() == 3);
    for (const auto& path : paths) {
      CHECK(has_text(path, "::") == searches);
      CHECK(has_text(path, "4.1.4/share/man") == (&path != &paths[1]));
    }
  }
}

} // namespace
} // namespace ompiup::test
