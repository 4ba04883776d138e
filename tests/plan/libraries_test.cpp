#include "harness/fake_site.hpp"

namespace ompiup::test {
namespace {

// Such as "pmix 4.2.9", for each library that the plan builds.
Strings built_libraries(const FakeSite::Plan& plan) {
  Strings built;
  for (const auto& feature : plan.json["features"]) {
    if (feature["built"] == true) {
      built.push_back(fmt::format("{} {}", feature["name"].get<std::string>(), feature["version"].get<std::string>()));
    }
  }
  return built;
}

struct LibrarySite : FakeSite {
  // A plan asks no server for a release whose sum is known.
  LibrarySite() { profile("sources: {upstream: true}"); }

  LibrarySite& with_own_libraries() {
    dev("hwloc", "2.9.0").dev("libevent").dev("pmix", "4.2.9");
    slurm("slurm 23.02.7",
          R"(printf 'MPI plugin types are...\n\tpmix\nspecific pmix plugin versions available: pmix_v4\n')");
    return *this;
  }
};

TEST_CASE_METHOD(LibrarySite, "a built library brings in what it needs, from the host if that will do", "[library]") {
  CHECK(built_libraries(plan("5.0.7", {"--with", "prrte=build"}).can_build()) ==
        Strings{"prrte 3.0.13", "pmix 5.0.10", "hwloc 2.13.0", "libevent 2.1.12"});
  with_own_libraries();
  CHECK(built_libraries(plan("5.0.7", {"--with", "prrte=build"}).can_build()) == Strings{"prrte 3.0.13"});
  CHECK(built_libraries(plan("5.0.7", {"--with", "prrte=build", "--with", "hwloc=build:2.9"}).can_build()) ==
        Strings{"prrte 3.0.13", "pmix 4.2.9", "hwloc 2.9.3"});
  CHECK(built_libraries(plan("5.0.10", {"--with", "prrte=build:4.1.0"}).can_build()) ==
        Strings{"prrte 4.1.0", "pmix 6.1.0"});
  plan("5.0.7", {"--with", "hwloc=build"}).can_build().has({"--with-pmix=internal"});
}

TEST_CASE_METHOD(LibrarySite, "a built library's version suits the release and Slurm", "[library]") {
  CHECK(built_libraries(plan("3.1.6", {"--with", "hwloc=build"}).can_build()) == Strings{"hwloc 1.11.13"});
  CHECK(built_libraries(plan("4.1.4", {"--with", "ofi=build"}).can_build()) == Strings{"ofi 1.22.0"});
  with_own_libraries().dev("ucx", "1.13.1");
  CHECK(built_libraries(plan("5.0.7", {"--with", "ucc=build"}).can_build()) == Strings{"ucc 1.3.0"});
  CHECK(built_libraries(plan("4.1.4", {"--with", "pmix=build"}).can_build()) == Strings{"pmix 4.2.2"});
  CHECK(built_libraries(plan("5.0.7", {"--with", "pmix=build"}).can_build()) == Strings{"pmix 4.2.9"});
  profile("sources: {upstream: false, distro: 'http://none.test/debian'}");
  CHECK(built_libraries(plan("5.0.7", {"--with", "pmix=build"}).finds("doubtful-pmix", "warning", "Slurm")) ==
        Strings{"pmix 5.0.5"});
}

TEST_CASE_METHOD(LibrarySite, "an impossible set of libraries is refused, with both demands", "[library]") {
  with_own_libraries().dev("ucx", "1.10.0");
  plan("5.0.7", {"--with", "prrte=build:4.1.0", "--with", "pmix=build:4.2.9"})
      .finds("library-clash", "error",
             "(--with prrte=build:4.1.0) needs PMIx >=6.1, which rules out PMIx 4.2.9 (--with");
  plan("5.0.7", {"--with", "ucc=build", "--with", "ucx"}).finds("library-clash", "error", "rules out UCX 1.10");
  plan("5.0.7", {"--with", "pmix=build", "--with", "hwloc=internal"})
      .finds("configure-missing-library", "error",
             "pmix=build asks: it needs an external hwloc, but --with hwloc=internal");
  plan("5.0.7", {"--with", "pmix=external", "--with", "hwloc=build"})
      .finds("configure-missing-library", "error", "linked with another hwloc than the one that is built");
  plan("5.0.10", {"--with", "pmix=build:6.1.0"}).finds("configure-missing-library", "error", "refuses PMIx 6");
}

TEST_CASE_METHOD(LibrarySite, "each library that the host lacks is offered, beside its package", "[library]") {
  for (const std::string name : {"ofi", "hwloc", "libevent", "pmix", "prrte", "ucc"}) {
    CHECK_THAT(plan("5.0.7", {"--with", name}).json["findings"].dump(),
               Contains("-devel") && Contains("`--with " + name + "=build` has ompiup build one"));
  }
}

} // namespace
} // namespace ompiup::test
