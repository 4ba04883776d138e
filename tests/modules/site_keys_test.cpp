#include "base/quote.hpp"
#include "harness/sandbox.hpp"

namespace ompiup::test {
namespace {

// Runs each test in Lmod with either kind of module file, and in Environment Modules.
struct ModuleSite {
  Sandbox box;
  std::string system;
  std::string format;

  void choose_system() {
    std::tie(system, format) =
        GENERATE(table<std::string, std::string>({{"lmod", "both"}, {"lmod", "tcl"}, {"tcl", "both"}}));
    UNSCOPED_INFO(system << " " << format);
  }

  void profile(const std::string& modules, const std::string& rest = "") const {
    box.profile(fmt::format("checks: {{skip: all}}\nmodules: {{format: {}, {}}}\n{}", format, modules, rest));
  }

  Result with_modules(const std::string& script) const {
    return box.shell(fmt::format("{}module use {}/modulefiles\n{}", module_system(system), box.root(), script));
  }
};

TEST_CASE_METHOD(ModuleSite, "a module offers MPI's own libraries, and none that it bundles", "[modules]") {
  choose_system();
  profile("", "build: {env: {TOY_FAULT: bundled}}");
  box.install();
  const std::string show = "cd $LD_LIBRARY_PATH; ls -L *.so*; ls -L $PKG_CONFIG_PATH; ls $CMAKE_PREFIX_PATH/lib/libp* "
                           "2>/dev/null; ls -L $CMAKE_PREFIX_PATH/include/mpi.h | wc -l";
  const Strings offered{"libmpi.so", "libmpi.so.40", "ompi.pc", "1"};
  CHECK(lines(with_modules("set +e; module load openmpi; " + show).out) == offered);
  CHECK(lines(box.ompiup({"run", "4.1.4", "--", "sh", "-c", show}).out) == offered);

  // The links are ompiup's own, so no later change takes them for a hand edit.
  box.install({"--mca", "btl=self"});
  CHECK(lines(with_modules("set +e; module load openmpi; " + show).out) == offered);
  CHECK(box.json({"remove", "4.1.4"})["findings"].empty());
  CHECK_FALSE(os::is_present(box.root() / ".store/.kept"));
}

TEST_CASE_METHOD(ModuleSite, "the profile prepends to search paths, fills in placeholders and removes paths",
                 "[modules]") {
  choose_system();
  profile(R"(prepend: {PYTHONPATH: ["{prefix}/py", "/v/{version}:"], PATH: "/{name}", LD_LIBRARY_PATH: null},
             env: {WHERE: "{prefix} ${name} {other}", MPIFC: null})");
  box.install({"--name", "x"});
  box.environment().set("PYTHONPATH", "/mine");
  const std::string show =
      R"(echo "$PYTHONPATH"; echo "${PATH%%/bin*}"; echo "$WHERE" ${LD_LIBRARY_PATH-a} ${MPIFC-b})";
  const auto prefix = (box.root() / "x").string();
  const Strings expected{prefix + "/py:/v/4.1.4:/mine", "/x:" + prefix, prefix + " ${name} {other} a b"};
  CHECK(lines(with_modules("module load openmpi; " + show).succeeds().out) == expected);
  CHECK(lines(box.ompiup({"run", "x", "--", "sh", "-c", show}).out) == expected);
  CHECK(with_modules("module load openmpi; module unload openmpi; echo $PYTHONPATH").out == "/mine\n");

  profile(R"(prepend: {PYTHONPATH: "{prefx}/py"})");
  box.try_install().fails(2, "did you mean `prefix`?");
}

TEST_CASE_METHOD(ModuleSite, "a hidden module is not listed but loads, and follows a rollback", "[modules]") {
  choose_system();
  profile("");
  box.ompiup({"install", box.toy("4.1.4"), box.toy("5.0.7")}).succeeds();
  const auto is_listed = [&] {
    const auto listing = with_modules("module -t avail openmpi 2>&1").succeeds().out;
    CHECK_THAT(listing, Contains("openmpi/4.1.4"));
    return has_text(listing, "openmpi/5.0.7");
  };
  CHECK(is_listed());
  profile("", "hidden: yes");
  CHECK(box.json({"install", box.toy("5.0.7")})["installs"][0]["reasons"] == Json::array({"it is now hidden"}));
  CHECK_FALSE(is_listed());
  CHECK_THAT(with_modules("module load openmpi/5.0.7; echo $MPI_HOME").succeeds().out, Contains("5.0.7"));
  CHECK_THAT(with_modules("module load openmpi; echo $MPI_HOME").succeeds().out, Contains("4.1.4"));
  box.ompiup({"rollback", "5.0.7"}).succeeds();
  CHECK(is_listed());
  box.ompiup({"publish", "5.0.7@2"}).succeeds();
  box.ompiup({"remove", "5.0.7", "4.1.4"}).succeeds();
  CHECK_FALSE(os::is_present(box.root() / "modulefiles/openmpi/.version"));
}

TEST_CASE_METHOD(ModuleSite, "a deprecated module shows its text as it was typed, and only on load", "[modules]") {
  choose_system();
  const std::string text = R"(use "5.0" [exit] $HOME `d` {x \ ]] %{a} ; os.exit())";
  profile("", "deprecated: " + quote_yaml(text));
  box.install();
  const auto loaded = with_modules("module load openmpi/4.1.4; echo $MPI_HOME; module unload openmpi").succeeds();
  CHECK(loaded.out == (box.root() / "4.1.4").string() + "\n");
  CHECK(words(loaded.err) == words("openmpi/4.1.4 is deprecated: " + text));
}

TEST_CASE("hiding a module beside the site's own .modulerc says which line to add", "[modules]") {
  const Sandbox box;
  box.profile("checks: {skip: all}\nhidden: yes");
  put(box.root() / "modulefiles/openmpi/.modulerc.lua", "");
  box.try_install().fails(0, R"(hide_version("openmpi/4.1.4"))");
}

} // namespace
} // namespace ompiup::test
