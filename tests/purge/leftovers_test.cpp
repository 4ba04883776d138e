#include "purge/leftovers.hpp"

#include "base/error.hpp"
#include "harness/fake_install.hpp"
#include "purge/system_package.hpp"
#include "tree/manifest.hpp"

namespace ompiup::test {
namespace {

using Verdicts = std::map<std::string, std::string>;

Verdicts verdicts_of(const std::vector<purge::Leftover>& leftovers) {
  Verdicts verdicts;
  for (const auto& leftover : leftovers) {
    verdicts[leftover.path.string()] = leftover.why;
  }
  return verdicts;
}

Strings paths_in(const Verdicts& verdicts) {
  Strings paths;
  for (const auto& [path, why] : verdicts) {
    paths.push_back(path);
  }
  return paths;
}

struct HandMadeTree {
  os::TemporaryDirectory scratch{fs::temp_directory_path(), "ompiup-leftovers-"};
  fs::path prefix = scratch.path() / "prefix";
  FakeInstall four{prefix, "4.1.4"};
  FakeInstall five{prefix, "5.0.7"};
  fs::path against;

  purge::Leftovers find() const {
    static const auto k_recipes = recipe::Recipes::load({});
    return purge::find_leftovers(prefix, against, k_recipes);
  }
  Verdicts stale() const { return verdicts_of(find().stale); }
  Verdicts suspect() const { return verdicts_of(find().suspect); }

  std::string refusal() const {
    try {
      find();
    } catch (const Error& error) {
      return error.diagnostic().id;
    }
    return "";
  }
};

} // namespace

TEST_CASE_METHOD(HandMadeTree, "a healthy tree has no leftovers", "[diagnose]") {
  SECTION("4.1") { four.like_4(); }
  SECTION("5.0") { five.like_5(); }
  SECTION("with lib64 a link to lib") {
    four.like_4();
    fs::create_symlink("lib", prefix / "lib64");
  }
  SECTION("copied with its links followed") {
    four.like_4();
    for (const char* link : {"lib/libmpi.so.40", "lib/libopen-pal.so", "lib/libopen-pal.so.40"}) {
      os::copy_entry(os::real_path(prefix / link), prefix / link);
    }
  }
  SECTION("with a packager's ident that looks like a version") {
    four.like_4();
    four.library("libopen-pal", "40.30.2", "const char opal_version_string[] = \"2.1\"; int opal_output;");
    four.library("libmpi", "40.30.4",
                 "const char ompi_version_string[] = \"2.1\";" + component_source("mca_pml_v", "ompi", "4.1.4"));
  }
  SECTION("beside the site's own hwloc, which it does not use") { four.like_4().library("libhwloc", "15.5.3", ""); }
  CHECK(stale().empty());
  CHECK(suspect().empty());
  CHECK_FALSE(find().need_purge());
}

TEST_CASE_METHOD(HandMadeTree, "an upgrade leaves plug-ins, libraries and programs", "[diagnose]") {
  four.like_4();
  five.like_5();
  auto found = stale();
  CHECK(paths_in(found) == Strings{"bin/orted", "lib/libmca_common_sm.la", "lib/libmca_common_sm.so",
                                   "lib/libmca_common_sm.so.40", "lib/libmca_common_sm.so.40.30.0",
                                   "lib/libmpi.so.40.30.4", "lib/libopen-pal.so.40", "lib/libopen-pal.so.40.30.2",
                                   "lib/openmpi", "lib/openmpi/mca_btl_vader.la", "lib/openmpi/mca_btl_vader.so",
                                   "lib/openmpi/mca_pmix_pmix3x.so", "lib/openmpi/mca_pml_ob1.so",
                                   "lib/pmix/mca_gds_hash.so"});
  CHECK(found["lib/openmpi/mca_pml_ob1.so"] == "it declares Open MPI 4.1.4, not 5.0.7");
  CHECK(found["lib/pmix/mca_gds_hash.so"] == "it declares pmix 3.2.3, and the last install has 5.0.5");
  CHECK(find().links.empty());
}

TEST_CASE_METHOD(HandMadeTree, "a downgrade leaves libraries, and a link to the wrong libmpi", "[diagnose]") {
  five.like_5();
  four.like_4();
  const auto found = find();
  CHECK(found.release == Version(4, 1, 4));
  CHECK(paths_in(verdicts_of(found.stale)) ==
        Strings{"bin/pmix_info", "lib/hwloc", "lib/hwloc/hwloc_xml_libxml.so", "lib/libhwloc.la", "lib/libhwloc.so",
                "lib/libhwloc.so.15", "lib/libhwloc.so.15.5.3", "lib/libmpi.so.40.40.7", "lib/libopen-pal.so.80",
                "lib/libopen-pal.so.80.0.5", "lib/libpmix.la", "lib/libpmix.so", "lib/libpmix.so.2",
                "lib/libpmix.so.2.13.5", "lib/pmix/pmix_mca_pcompress_zlib.so"});
  REQUIRE(found.links.size() == 1);
  CHECK(found.links[0].path == "lib/libmpi.so.40");
  CHECK(found.links[0].to == "libmpi.so.40.30.4");

  SECTION("a bundled library stays if anything else needs it") {
    four.compile("bin/site-tool", "", {"-lhwloc"});
    CHECK_FALSE(stale().contains("lib/hwloc"));
    CHECK(has_text(suspect()["lib/libhwloc.so.15.5.3"], "`bin/site-tool` needs it"));
  }
  SECTION("a link that a clean-up by hand left dangling is repointed") {
    fs::remove(prefix / "lib/libmpi.so.40.40.7");
    CHECK(find().links.size() == 1);
  }
}

TEST_CASE_METHOD(HandMadeTree, "the earlier install may have used the other library directory", "[diagnose]") {
  FakeInstall{prefix, "4.1.4", "lib64"}.like_4();
  five.like_5();
  const auto found = stale();
  for (const char* path : {"lib64/libmpi.so", "lib64/libmpi.la", "lib64/openmpi", "lib64/pmix"}) {
    CHECK(found.contains(path));
  }
  CHECK(std::ranges::none_of(paths_in(found), [](const std::string& path) { return path.starts_with("lib/"); }));
}

TEST_CASE_METHOD(HandMadeTree, "pmix120 is stale whatever the file holds", "[diagnose]") {
  const FakeInstall install{prefix, GENERATE("4.1.4", "4.1.9a1")};
  install.like_4();
  SECTION("the current version") { install.plugin("mca_pmix_pmix120"); }
  SECTION("text") { install.write("lib/openmpi/mca_pmix_pmix120.so", "not ELF"); }
  SECTION("half an ELF file") {
    install.write("lib/openmpi/mca_pmix_pmix120.so", os::read_file(prefix / "lib/openmpi/mca_pml_ob1.so", 900));
  }
  CHECK(paths_in(stale()) == Strings{"lib/openmpi/mca_pmix_pmix120.so"});
}

TEST_CASE_METHOD(HandMadeTree, "a plug-in of the same version is judged by how it fits", "[diagnose]") {
  four.like_4();
  std::string why;
  SECTION("a symbol is gone") {
    four.plugin("mca_io_old", "extern int opal_gone; int* use = &opal_gone;");
    why = "`opal_gone`";
  }
  SECTION("a library is gone") {
    four.library("libmca_common_gone", "1.0.0", "");
    four.plugin("mca_io_old", "", {"-lmca_common_gone"});
    for (const auto& file : os::expand_glob(prefix, "lib/libmca_common_gone.*")) {
      fs::remove(file);
    }
    why = "`libmca_common_gone.so.1`";
  }
  SECTION("it is now built in") {
    four.plugin("mca_pml_v");
    why = "built in";
  }
  SECTION("the release has no such component") {
    four.plugin("mca_btl_scif");
    why = "Open MPI 4.1.4 has no btl/scif";
  }
  SECTION("it is from 1.x") {
    four.compile("lib/openmpi/mca_paffinity_linux.so", "int mca_paffinity_linux_component[40] = {2, 0, 0};");
    why = "MCA 2.0";
  }
  const auto found = stale();
  REQUIRE(found.size() == 1);
  CHECK_THAT(found.begin()->second, Contains(why));
}

TEST_CASE_METHOD(HandMadeTree, "a snapshot may have a component that its release drops", "[diagnose]") {
  FakeInstall{prefix, "5.0.0a1"}.like_5().plugin("mca_btl_vader");
  CHECK(stale().empty());
  CHECK(paths_in(suspect()) == Strings{"lib/openmpi/mca_btl_vader.so"});
}

TEST_CASE_METHOD(HandMadeTree, "an old plug-in is only suspect until a reference settles it", "[diagnose]") {
  const std::string old = "lib/openmpi/mca_io_old.so";
  four.like_4().plugin("mca_io_old");
  fs::last_write_time(prefix / old, std::time(nullptr) - 3600);
  CHECK(stale().empty());
  CHECK(paths_in(suspect()) == Strings{old});

  against = scratch.path() / "reference";
  const FakeInstall source{against, "4.1.4"};
  const auto make_source = [&] {
    source.write("VERSION", "major=4\nminor=1\nrelease=4\n");
    for (const fs::path component : {"opal/mca/btl/vader", "ompi/mca/pml/ob1", "opal/mca/pmix/pmix3x"}) {
      source.write(component / "Makefile.am", "");
    }
    source.write("ompi/mca/io/old/.libs/mca_io_old.so", ""); // git leaves what it ignores
  };
  SECTION("a source tree") { make_source(); }
  SECTION("a build tree, which has the source but did not build it") {
    make_source();
    source.write("ompi/mca/io/old/Makefile.am", "");
    against = scratch.path() / "build";
    const FakeInstall build{against, "4.1.4"};
    build.write("Makefile", "top_srcdir = ../reference\n");
    for (const char* product :
         {"ompi/tools/ompi_info/ompi_info", "opal/mca/btl/vader/.libs/mca_btl_vader.so",
          "ompi/mca/pml/ob1/.libs/mca_pml_ob1.so", "opal/mca/pmix/pmix3x/.libs/mca_pmix_pmix3x.so"}) {
      build.write(product, "");
    }
  }
  SECTION("a clean install") { source.like_4(); }
  CHECK(paths_in(stale()) == Strings{old});
  CHECK(suspect().empty());
}

TEST_CASE_METHOD(HandMadeTree, "a wrong reference is refused", "[diagnose]") {
  four.like_4();
  against = scratch.path() / "reference";
  CHECK(refusal() == "bad-reference");
  FakeInstall{against, "5.0.7"}.like_5();
  CHECK(refusal() == "wrong-reference");
}

TEST_CASE_METHOD(HandMadeTree, "a manifest counts for as long as it describes the last install", "[diagnose]") {
  four.like_4();
  fs::create_directory(prefix / tree::k_metadata);
  tree::Manifest::scan(prefix).write(prefix);
  four.plugin("mca_btl_ofi");
  four.plugin("mca_io_site");
  CHECK(paths_in(stale()) == Strings{"lib/openmpi/mca_btl_ofi.so"});
  CHECK(paths_in(suspect()) == Strings{"lib/openmpi/mca_io_site.so"});

  five.like_5();
  CHECK(stale().contains("lib/openmpi/mca_btl_vader.so"));
  CHECK_FALSE(stale().contains("lib/libmpi.so.40.40.7"));
}

TEST_CASE_METHOD(HandMadeTree, "a third party's plug-in is reported and kept", "[diagnose]") {
  four.like_4().plugin("mca_btl_acme");
  four.compile("lib/openmpi/mca_io_acme.so", component_source("mca_io_acme", "ompi", "4.1.4", "1.2.0"));
  four.compile("lib/openmpi/mca_fs_acme.so", component_source("mca_fs_acme", "acme", "1.0.0"));
  five.like_5();
  const auto found = find();
  CHECK(paths_in(verdicts_of(found.suspect)) ==
        Strings{"lib/openmpi/mca_btl_acme.so", "lib/openmpi/mca_fs_acme.so", "lib/openmpi/mca_io_acme.so"});
  CHECK(std::ranges::all_of(found.suspect, &purge::Leftover::third_party));
  CHECK(has_text(found.suspect[0].why, "built for Open MPI 4.1.4"));
  CHECK_FALSE(stale().contains("lib/openmpi"));
}

TEST_CASE_METHOD(HandMadeTree, "no link is followed out of the prefix", "[diagnose]") {
  const auto other = scratch.path() / "other";
  FakeInstall{other, "4.1.4"}.like_4();
  five.like_5();
  std::string link;
  SECTION("a library directory") { fs::create_symlink(other / "lib", prefix / (link = "lib64")); }
  SECTION("a plug-in directory") { fs::create_symlink(other / "lib/openmpi", prefix / (link = "lib/openmpi")); }
  SECTION("a plug-in") {
    link = "lib/openmpi/mca_pml_ob1.so";
    fs::create_directory(prefix / "lib/openmpi");
    fs::create_symlink(other / link, prefix / link);
  }
  CHECK(stale().empty());
  CHECK(paths_in(suspect()) == Strings{link});
}

TEST_CASE_METHOD(HandMadeTree, "nothing is judged unless the last install is clear", "[diagnose]") {
  fs::create_directory(prefix);
  CHECK(refusal() == "not-open-mpi");
  four.like_4();
  SECTION("it stopped after the header") {
    five.write("include/mpi.h",
               "#define OMPI_MAJOR_VERSION 5\n#define OMPI_MINOR_VERSION 0\n#define OMPI_RELEASE_VERSION 7\n");
  }
  SECTION("it stopped before libmpi") {
    four.library("libopen-pal", "40.30.3", "const char opal_version_string[] = \"4.1.6\";");
  }
  CHECK(refusal() == "unclear-install");
}

TEST_CASE("the system's prefix is refused, and one below it is not", "[diagnose]") {
  CHECK_THROWS_AS(purge::refuse_system_prefix("/usr/"), Error);
  CHECK_NOTHROW(purge::refuse_system_prefix("/usr/local"));
}

} // namespace ompiup::test
