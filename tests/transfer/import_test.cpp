#include "base/path_text.hpp"
#include "harness/toy_site.hpp"
#include "os/archive.hpp"
#include "os/host.hpp"
#include "transfer/relocation.hpp"

namespace ompiup::test {
namespace {

TEST_CASE("only whole paths are moved", "[transfer]") {
  const auto moved = [](const std::string& text) { return with_path_replaced(text, "/opt/5.0", "/new"); };
  CHECK(moved("-I/opt/5.0/include -Wl,-rpath,/opt/5.0/lib:/opt/5.0") == "-I/new/include -Wl,-rpath,/new/lib:/new");
  CHECK(moved("prefix='/opt/5.0'\nfile:///opt/5.0/x") == "prefix='/new'\nfile:///new/x");
  for (const char* other : {"/opt/5.0.7", "/opt/5.0-debug/lib", "/mnt/opt/5.0/lib", "/opt/5."}) {
    CHECK(moved(other) == other);
  }
}

// A toy that was exported from one root, and a sandbox whose root is now another, with a much longer path.
struct Exported : ToySite {
  fs::path archive = box / "mpi.tar.zst";
  fs::path new_root = box / std::string(200, 'r') / "with/more/levels";
  fs::path new_prefix = new_root / "x";

  void export_and_leave() {
    box.ompiup({"export", "x", "--as", "tar", "-o", archive.string()}).succeeds();
    fs::rename(box.root(), box / "away");
    box.environment().set("OMPIUP_ROOT", new_root.string());
    box.profile("checks: {skip: []}");
  }

  // The same archive after a change to its unpacked files.
  std::string changed(const std::string& script) const {
    box.shell("rm -rf unpacked");
    os::unpack_archive(archive, box / "unpacked");
    box.shell("cd unpacked; " + script).succeeds();
    os::pack_archive(box / "unpacked", box / "changed.tar");
    return "changed.tar";
  }
};

TEST_CASE_METHOD(Exported, "an imported tree runs at its new place with no variable set", "[transfer]") {
  // The linker may keep a pointer's value in its relocation, or packed away in the data.
  const std::string flags = GENERATE("-O2", "-Wl,-z,pack-relative-relocs");
  box.profile(fmt::format("build: {{env: {{TOY_FAULT: bundled}}}}\ncompiler: {{ldflags: '{}'}}", flags));
  install();
  append_to(prefix / "etc/openmpi-mca-params.conf", "btl_tcp_if_include = eth7\n");
  put(box / "hosts", "node1\n");
  fs::create_symlink(box / "hosts", prefix / "etc/hosts");
  fs::create_directories(prefix / "sbin");
  fs::create_symlink(prefix / "bin/ompi_info", prefix / "sbin/mpirun");
  export_and_leave();
  append_to(box / "ompiup.yaml", "\nmca: {mpi_yield_when_idle: 1}");
  const auto imported = box.json({"import", archive.string()})["installs"][0];
  CHECK(imported["prefix"] == new_prefix.string());
  CHECK(imported["outcome"] == "restored");

  const auto ring = box.shell(fmt::format(
      "{0}/bin/mpicc {1}/tests/programs/ring.c -o ring; {0}/sbin/mpirun -np 2 ./ring", new_prefix, source_directory()));
  CHECK(ring.out == "ring of 2\n");
  CHECK(os::read_file(new_prefix / "lib/pkgconfig/ompi.pc") == fmt::format("prefix={}\n", new_prefix));
  CHECK(box.shell(fmt::format("grep -rlI -e {}/ -e placeholder {} --exclude-dir=logs --exclude=record.json "
                              "--exclude=build-environment",
                              box.root(), new_prefix))
            .out.empty());
  CHECK_THAT(os::read_file(new_prefix / "etc/openmpi-mca-params.conf"),
             Contains("btl_tcp_if_include = eth7") && Contains("mpi_yield_when_idle = 1"));
  CHECK(os::read_file(new_prefix / "etc/hosts") == "node1\n");
  CHECK(box.json({"verify", "x"})["ok"] == true);
  CHECK(box.json({"purge", new_prefix.string(), "--dry-run"})["stale"].empty());

  // It moves on as it came.
  box.ompiup({"export", "x", "-o", "again.tar"}).succeeds();
  box.ompiup({"remove", "x"}).succeeds();
  box.ompiup({"import", "again.tar", "--name", "y", "--prefix", "y"}).succeeds();
  CHECK(box.json({"verify", "y"})["ok"] == true);
}

TEST_CASE_METHOD(Exported, "an imported name has generations, and is not rebuilt", "[transfer]") {
  install();
  box.ompiup({"export", "x", "-o", "first.tar.gz"}).succeeds();
  put(checkout / "NOTE", "second");
  install();
  export_and_leave();
  const auto import = [&](const std::string& file) { return box.json({"import", file})["installs"][0]; };
  CHECK(import("first.tar.gz")["generation"] == 1);
  CHECK(import("first.tar.gz")["outcome"] == "unchanged");
  append_to(new_prefix / "etc/openmpi-mca-params.conf", "btl_tcp_if_include = eth7\n");
  CHECK(import(archive.string())["generation"] == 2);
  CHECK(os::read_file(new_prefix / "share/NOTE") == "second");
  CHECK_THAT(os::read_file(new_prefix / "etc/openmpi-mca-params.conf"), Contains("eth7"));
  box.ompiup({"rollback", "x"}).succeeds();
  CHECK(os::read_file(new_prefix / "share/NOTE") == "first");
  box.ompiup({"rebuild", "x"}).fails(2, "was imported from");
  CHECK(box.json({"rebuild", "--all"})["installs"].empty());

  put(new_prefix / "share/NOTE", "spoiled");
  const auto advice = box.ompiup({"doctor", "x"});
  CHECK_THAT(advice.out + advice.err, Contains("import it again") && !Contains("ompiup rebuild"));
}

TEST_CASE_METHOD(Exported, "a library that ompiup built travels with the tree", "[transfer]") {
  offer_ucx();
  install({"--with", "ucx=build"});
  export_and_leave();
  box.ompiup({"import", archive.string()}).succeeds();
  const auto library = new_prefix / "libexec/ompiup/ucx/lib";
  CHECK(os::is_present(library / "libucp.so"));
  CHECK_THAT(box.shell(fmt::format("readelf -d {}/lib/libmpi.so.40", new_prefix)).out, Contains(library.string()));
}

TEST_CASE_METHOD(Exported, "an import runs the gate on a host with no compiler and no patchelf", "[transfer]") {
  put(box / "cc", "#!/bin/sh\nexec gcc \"$@\"\n");
  const bool is_faulty = GENERATE(false, true);
  box.profile(fmt::format("checks: {{skip: all}}\nbuild: {{env: {{TOY_FAULT: {}}}}}", is_faulty ? "sum" : "none"));
  install({"--cc", (box / "cc").string()});
  export_and_leave();
  fs::remove(box / "cc");
  put(box / "bin/patchelf", "#!/bin/sh\nexit 1\n");
  box.environment().prepend_path("PATH", box / "bin");
  if (is_faulty) {
    box.ompiup({"import", archive.string()}).fails(5, "reduce-scatter");
    CHECK_FALSE(os::is_present(new_prefix));
    return;
  }
  box.ompiup({"import", archive.string()}).succeeds();
  const auto checks = box.json({"verify", "x"})["checks"];
  const auto status_of = [&](const char* id) {
    return (*std::ranges::find_if(checks, [&](const Json& each) { return each["id"] == id; }))["status"];
  };
  CHECK(status_of("compile-c") == "skip");
  CHECK(status_of("ring") == "pass");
}

TEST_CASE_METHOD(Exported, "an archive that is damaged or unsafe is refused, and nothing is made", "[transfer]") {
  install();
  export_and_leave();
  const auto refuses = [&](const std::string& file, const std::string& words) {
    box.ompiup({"import", file}).fails(3, words);
    CHECK_FALSE(os::is_present(box / std::string(200, 'r')));
  };
  const auto whole = os::read_file(archive);
  for (const auto size : {std::size_t{0}, whole.size() / 2, whole.size() - 1}) {
    put(box / "cut", whole.substr(0, size));
    refuses("cut", size == 0 ? "cut" : "truncated");
  }
  refuses("absent", "there is no file");
  refuses(box.toy("4.1.4"), "was not made by `ompiup export`");
  refuses(changed("echo other >tree/share/NOTE"), "tree/share/NOTE");
  refuses(changed("touch tree/extra"), "tree/extra");
  refuses(changed("rm tree/lib/libmpi.so"), "tree/lib/libmpi.so");
  refuses(changed("rm .ompiup/manifest.json"), "list of sums");
  refuses(changed("ln -s /etc tree/out"), "leaves the tree");
  refuses(
      changed("ln -sf ../../.ompiup tree/lib/libmpi.so; sed -i 's|\"link\":\"libmpi.so.40|\"link\":\"../../.ompiup|' "
              ".ompiup/manifest.json"),
      "leaves the tree");
  refuses(changed("head -c 20000000 /dev/zero >tree/large"), "it holds more than");
  refuses(changed("sed -i 's/\"bytes\": /&9999999/' .ompiup/export.json"), "the limit is 4.0 GB");
  refuses(changed("sed -i 's/\"format\": 1/\"format\": 2/' .ompiup/export.json"), "has format 2");
  box.shell("cd unpacked; sed -i 's/\"format\": 2/\"format\": 1/' .ompiup/export.json; "
            "tar -cPf ../climbs.tar .ompiup tree --transform 's|tree/share/NOTE|../NOTE|'")
      .succeeds();
  refuses("climbs.tar", "leaves the tree");
  box.ompiup({"import", archive.string(), "--sha256", std::string(64, '0')}).fails(3, "has the sha256");
  box.ompiup({"import", changed("sed -i 's|\"name\": \"x|\"name\": \"../x|' .ompiup/export.json")}).fails(2, "../x");
  box.ompiup({"import", archive.string(), "--prefix", "a b"}).fails(4, "holds a space");
  CHECK_FALSE(os::is_present(box / std::string(200, 'r')));
}

TEST_CASE_METHOD(Exported, "an import is refused where the host lacks what the tree needs", "[transfer]") {
  const auto make_library = [&](const std::string& version) {
    put(box / "site/map", version + " { site_call; };");
    box.shell("cd site; echo 'int site_call(void) { return 0; }' | gcc -shared -fPIC -x c - -Wl,--version-script=map "
              "-o libsite.so")
        .succeeds();
  };
  make_library("SITE_2");
  append_to(checkout / "mpi.c", "int site_call(void);\nint call_site(void) { return site_call(); }\n");
  put(checkout / "Makefile.in", replace_all(os::read_file(checkout / "Makefile.in"), "-ldl",
                                            fmt::format("-ldl -L{0} -Wl,-rpath,{0} -lsite", box / "site")));
  install();
  export_and_leave();
  SECTION("a library") {
    fs::remove(box / "site/libsite.so");
    box.ompiup({"import", archive.string()}).fails(4, "libsite.so, for lib/libmpi.so.40");
  }
  SECTION("a version of one, as with an older glibc") {
    make_library("SITE_1");
    box.ompiup({"import", archive.string()}).fails(4, "libsite.so with SITE_2");
  }
  SECTION("another kind of processor") {
    box.ompiup({"import", changed(fmt::format("sed -i s/{}/s390x/ .ompiup/export.json", os::machine_name()))})
        .fails(4, "it was built for s390x");
  }
  CHECK_FALSE(os::is_present(new_root));
}

TEST_CASE_METHOD(Exported, "an import is refused on a processor that lacks what the flags allowed", "[transfer]") {
  if (os::machine_name() != "x86_64" || has_text(os::read_file("/proc/cpuinfo"), " tbm")) {
    skip("it needs an x86-64 processor without TBM");
  }
  box.profile("checks: {skip: all}\ncompiler: {cflags: -O0 -mtbm}");
  install();
  export_and_leave();
  box.ompiup({"import", archive.string()}).fails(4, "instructions that this processor lacks: tbm");
  box.ompiup({"import", archive.string(), "--skip-check", "host"}).fails(0, "lacks: tbm");
}

TEST_CASE_METHOD(Exported, "an export takes only a name that fits its form, or a directory", "[transfer]") {
  install();
  put(box / "packages.yaml", "mine");
  box.ompiup({"export", "x", "-o", "packages.yaml"}).fails(2, "no name for an export as tar");
  CHECK(os::read_file(box / "packages.yaml") == "mine");
  box.ompiup({"export", "x", "-o", "mpi.deb"}).fails(2, "choose deb with --as");
  box.ompiup({"export", "x", "-o", "new/"}).succeeds();
  CHECK(os::expand_glob(box / "new", "*.tar.zst").size() == 1);
}

TEST_CASE_METHOD(Exported, "import and install each name the way for the other's file", "[transfer]") {
  install();
  export_and_leave();
  box.ompiup({"install", archive.string()}).fails(3, "`ompiup import FILE`");
  put(box / "mpi.deb", "!<arch>\n");
  box.ompiup({"import", "mpi.deb"}).fails(3, "install it with apt");
}

} // namespace
} // namespace ompiup::test
