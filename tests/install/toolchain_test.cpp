#include "base/pattern.hpp"
#include "harness/sandbox.hpp"
#include "os/hash.hpp"

namespace ompiup::test {
namespace {

// Two compilers in prefixes of their own, each with a module that leads to its level of a hierarchy.
struct Toolchains {
  Sandbox box;

  Toolchains() {
    for (const auto& [cc, cxx] : {std::pair{"gcc", "g++"}, {"clang", "clang++"}}) {
      const auto prefix = box / "compilers" / cc;
      for (const char* name : {cc, cxx}) {
        put(prefix / "bin" / name,
            fmt::format("#!/bin/sh\n[ \"$LICENCE\" = {} ] && exec {} \"$@\"\n", cc, system_program(name)));
      }
      put(box / "core" / cc / "1",
          fmt::format(
              "#%Module\nfamily compiler\nprepend-path PATH {}/bin\nsetenv LICENCE {}\nprepend-path MODULEPATH {}\n",
              prefix, cc, box.root() / "modulefiles" / cc));
    }
    put(box / "compilers/clang/lib/libflang.so", "");
    put(box / "core/editor/1", "#%Module\nsetenv EDITOR ed\n");
    box.environment().set("MODULEPATH", (box / "core").string());
  }

  void lists(const std::string& more) const {
    box.profile(fmt::format("compiler: {{fc: none}}\ntoolchains: {{gcc: {{load_modules: gcc}}, clang: {{load_modules: "
                            "[clang/1]}}}}\ninstalls: [{{spec: {}, toolchain: [gcc, clang]}}]\n{}",
                            box.toy("5.0.7"), more));
  }

  Result with_modules(const std::string& kind, const std::string& script) const {
    return box.shell(module_system(kind) + (kind == "tcl" ? fmt::format("export MODULES_CMD={}\n", modulecmd()) : "") +
                     script);
  }
};

TEST_CASE_METHOD(Toolchains, "a toolchain's modules are loaded for the build, and again wherever it is used",
                 "[toolchain]") {
  const auto kind = GENERATE(as<std::string>(), "lmod", "tcl");
  CAPTURE(kind);
  lists("");
  with_modules(kind, "module load gcc; CC=cc $OMPIUP sync").succeeds();
  const auto plan = box.json({"show", "5.0.7-clang"})["plan"];
  CHECK(plan["cc"]["command"] == (box / "compilers/clang/bin/clang").string());
  CHECK_THAT(Pattern("^--with-wrapper-ldflags=(.*)").capture(join(column(plan["configure"], "arg"), "\n")),
             Contains(fmt::format("-Wl,-rpath,{}", box / "compilers/clang/lib")));
  CHECK(box.json({"show", "5.0.7-gcc"})["plan"]["modules"]["load"] == Json{"gcc/1"});
  for (const char* use :
       {"$OMPIUP run 5.0.7-clang -- mpicc --version", "eval \"$($OMPIUP env 5.0.7-clang)\"; mpicc --version",
        "module use root/modulefiles; module load openmpi/5.0.7-clang; mpicc --version"}) {
    CHECK_THAT(with_modules(kind, use).succeeds().out, Contains("clang version"));
  }
  with_modules(kind, "$OMPIUP verify --all").succeeds();
  // As from cron, where no start-up file was read.
  CHECK(column(box.json({"sync"})["installs"], "outcome") == Strings{"unchanged", "unchanged"});
  with_modules(kind, "$OMPIUP plan 5.0.7 --load-module gcc/99").fails(4, "cannot load the module gcc/99");
}

TEST_CASE_METHOD(Toolchains, "the compiler module that the user has loaded is recorded, and no other", "[toolchain]") {
  const auto kind = GENERATE(as<std::string>(), "lmod", "tcl");
  with_modules(kind, "module load editor gcc; $OMPIUP install --fc none " + box.toy("5.0.7")).succeeds();
  CHECK(box.json({"show", "5.0.7"})["plan"]["modules"]["load"] == Json{"gcc/1"});
  CHECK(with_modules(kind, "$OMPIUP rebuild 5.0.7 >&2; $OMPIUP run 5.0.7 -- printenv LICENCE").succeeds().out ==
        "gcc\n");
}

TEST_CASE_METHOD(Toolchains, "in a hierarchy, swapping the compiler swaps Open MPI", "[toolchain]") {
  lists("modules: {path: '{toolchain}/openmpi/{version}', extend_modulepath: 'apps/{toolchain}/{version}'}\n");
  put(box / "apps/clang/5.0.7/fftw/3", "#%Module\nsetenv FFTW for-clang\n");
  const auto said = with_modules("lmod", "$OMPIUP -q sync >&2; module load gcc openmpi/5.0.7; echo $MPI_HOME\n"
                                         "module swap gcc clang; module load fftw; echo $MPI_HOME $FFTW $LICENCE");
  CHECK(words(replace_all(said.succeeds().out, box.root().string(), "")) ==
        Strings{"/5.0.7-gcc", "/5.0.7-clang", "for-clang", "clang"});
}

TEST_CASE("NVIDIA's and Intel's compilers are known by their words, and get their flags and run paths", "[toolchain]") {
  const Sandbox box;
  for (const auto& [name, words] : std::map<std::string, std::string>{
           {"nvidia/bin/nvc", "\nnvc 24.5-1 64-bit target on x86-64 Linux"},
           {"nvidia/bin/nvc++", "\nnvc++ 24.5-1 64-bit target on x86-64 Linux"},
           {"nvidia/bin/nvfortran", "\nnvfortran 24.5-1 64-bit target on x86-64 Linux"},
           {"intel/bin/icx", "Intel(R) oneAPI DPC++/C++ Compiler 2024.1.0 (2024.1.0.20240308)"},
           {"intel/bin/icpx", "Intel(R) oneAPI DPC++/C++ Compiler 2024.1.0 (2024.1.0.20240308)"},
           {"intel/bin/ifx", "ifx (IFX) 2024.1.0 20240308"}}) {
    put(box / name, fmt::format("#!/bin/sh\necho '{}'\n", words));
  }
  put(box / "nvidia/lib/libnvf.so", "");
  put(box / "intel/lib/libimf.so", "");
  const auto arguments = [&](const std::string& cc) {
    return join(column(box.json({"plan", "5.0.7", "--cc", cc})["configure"], "arg"), "\n");
  };
  CHECK_THAT(arguments("nvidia/bin/nvc"),
             Contains("FCFLAGS=-fPIC") && Contains(fmt::format("-rpath,{}", box / "nvidia/lib")));
  CHECK_THAT(arguments("intel/bin/icx"), Contains("bin/ifx") && Contains(fmt::format("-rpath,{}", box / "intel/lib")));
}

// A toy UCX, by a recipe of the site's own.
struct BuiltLibrary {
  Sandbox box;
  fs::path libraries = box.root() / ".libraries";

  BuiltLibrary() {
    std::string releases;
    for (const char* version : {"1.15.0", "1.16.0"}) {
      const auto top = box / fmt::format("mirror/ucx-{}", version);
      put(top / "configure.ac", "");
      put(top / "autogen.sh", "cp configure.sh configure\n");
      put(top / "configure.sh",
          fmt::format("echo run >>{}\nsed \"s|PREFIX|${{1#*=}}|g\" rules >Makefile\n", box / "builds"));
      put(top / "rules", "all:\ninstall:\n\tmkdir -p $(DESTDIR)PREFIX/lib $(DESTDIR)PREFIX/bin\n"
                         "\tgcc -shared -x c /dev/null -o $(DESTDIR)PREFIX/lib/libucp.so\n"
                         "\tcp /bin/$${CHECK:-true} $(DESTDIR)PREFIX/bin/info\n");
      box.shell(fmt::format("cd mirror && tar -czf {0}.tar.gz {0}", top.filename())).succeeds();
      releases += fmt::format("{}: {}, ", version, os::hash_file(top.string() + ".tar.gz"));
    }
    put(box / "etc/recipes/libraries.yaml",
        fmt::format(
            "- {{name: ucx, url: 'http://none.test/ucx-{{{{version}}}}.tar.gz', check: bin/info, releases: {{{}1.17.0: "
            "'{}'}}}}\n",
            releases, std::string(64, '0')));
    box.profile("sources: {mirrors: mirror}\nkeep: 1\nchecks: {skip: all}\n");
  }

  Strings built() const {
    Strings versions;
    for (const auto& prefix : os::expand_glob(libraries, "*")) {
      versions.push_back(prefix.filename().string().substr(0, 10));
    }
    return versions;
  }
};

TEST_CASE_METHOD(BuiltLibrary, "a library is built once, shared, and kept while any generation needs it", "[library]") {
  const auto planned = box.json({"plan", box.toy("4.1.4"), "--with", "ucx=build:1.15"});
  CHECK_FALSE(os::is_present(box.root()));
  box.install({"--with", "ucx=build:1.15"});
  CHECK(box.json({"show", "4.1.4"})["plan"]["cache_key"] == planned["cache_key"]);
  box.install({"--with", "ucx=build:1.15.0", "--name", "other", "--cc", "clang"});
  CHECK(lines(os::read_file(box / "builds")).size() == 1);

  box.json({"remove", "other"});
  box.install({"--with", "ucx=build"});
  box.json({"gc"});
  CHECK(built() == Strings{"ucx-1.15.0", "ucx-1.16.0"});
  box.install({"--with", "ucx=build", "--force"});
  box.json({"gc"});
  CHECK(built() == Strings{"ucx-1.16.0"});

  os::remove_tree(libraries);
  CHECK(box.install({"--with", "ucx=build"})["outcome"] == "unchanged");
  CHECK(built() == Strings{"ucx-1.16.0"});
}

TEST_CASE_METHOD(BuiltLibrary, "a library is offered, pinned, mirrored and checked", "[library]") {
  put(box.fake_ucx() / "include/ucp/api/ucp_version.h", "#define UCP_API_MAJOR 1\n#define UCP_API_MINOR 8\n");
  box.try_install({"--with", "ucx=./ucx"}).fails(4, "`--with ucx=build` has ompiup build one");
  box.try_install({"--with", "ucx=build:1.2.3"}).fails(2, "choose one of 1.15.0");
  box.try_install({"--with", "psm=build"}).fails(2, "no recipe to build PSM");
  box.environment().set("CHECK", "false");
  box.try_install({"--with", "ucx=build"}).fails(5, "was built, but `bin/info`");
  CHECK(built().empty());

  append_to(box / "ompiup.yaml",
            fmt::format("installs: [{{spec: {}, features: {{ucx: {{build: 1.15.0}}}}}}]\n", box.toy("4.1.4")));
  box.json({"fetch", "--to", "carried"});
  CHECK(os::is_file(box / "carried/ucx-1.15.0.tar.gz"));
  CHECK_THAT(os::read_file(box / "ompiup.lock"), Contains("\"ucx=build:1.15.0\":"));
  append_to(box / "mirror/ucx-1.15.0.tar.gz", "x");
  box.ompiup({"sync"}).fails(3, "wrong checksum");
}

TEST_CASE_METHOD(Toolchains, "a first profile overrules neither a toolchain nor the site", "[toolchain]") {
  box.ompiup({"init"}).succeeds();
  append_to(box / "ompiup.yaml", "toolchains: {clang: {load_modules: clang}}\n");
  const auto plan = [&](const std::string& flags) {
    return with_modules("lmod", "$OMPIUP plan 5.0.7 --json " + flags).succeeds().json();
  };
  const auto chosen = plan("--toolchain clang");
  CHECK(chosen["cc"]["family"] == "clang");
  CHECK(contains(column(chosen["configure"], "arg"), "--without-slurm"));
  CHECK_FALSE(contains(column(chosen["findings"], "id"), "compiler-overruled"));
  CHECK(contains(column(plan("--load-module clang")["findings"], "id"), "compiler-overruled"));
}

} // namespace
} // namespace ompiup::test
