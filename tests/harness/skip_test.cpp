#include "harness/sandbox.hpp"

namespace ompiup::test {
namespace {

// These four are hidden. They are what the tests below give to ctest.
TEST_CASE("sample-passes", "[.]") { CHECK(os::is_file(program())); }

TEST_CASE("sample-skips", "[.]") {
  skip("it has no moon");
  FAIL("the test went on");
}

TEST_CASE("sample-needs-root", "[.]") {
  require_root();
  CHECK(geteuid() == 0);
}

TEST_CASE("sample-fails-then-skips", "[.]") {
  for (int failures = 0; failures < SKIP_EXIT_CODE; ++failures) {
    FAIL_CHECK("planted");
  }
  skip("it is too late");
}

struct SampleSuite {
  Sandbox box;
  Strings shell{"bash", "-ec"};

  SampleSuite() {
    // The source and build directories may be closed to other users.
    os::copy_entry(source_directory() / "scripts/skips", box / "skips");
    os::copy_entry(build_directory() / "tests/ompiup_tests", box / "samples");
  }

  Result run(const std::string& sample) const {
    put(box / "tmp/CTestTestfile.cmake",
        fmt::format("add_test({0} {1} {0})\nset_tests_properties({0} PROPERTIES SKIP_RETURN_CODE {2})\n", sample,
                    box / "samples", SKIP_EXIT_CODE));
    return box.shell(CTEST_PROGRAM " --test-dir tmp --output-junit report.xml", shell);
  }

  Result skips(const std::string& flag) const {
    return box.shell(fmt::format("./skips {} tmp/report.xml", flag), shell);
  }
};

TEST_CASE_METHOD(SampleSuite, "a skip is neither a pass nor a way out of a failure, and CI refuses it", "[harness]") {
  CHECK_THAT(run("sample-passes").succeeds().out, Contains("Passed"));
  CHECK(skips("--check").succeeds().out.empty());

  CHECK_THAT(run("sample-skips").succeeds().out, Contains("***Skipped"));
  CHECK(skips("").succeeds().out == "skipped: sample-skips (it has no moon)\n");
  skips("--check").fails(1, "sample-skips");

  CHECK_THAT(run("sample-fails-then-skips").fails(8, "").out, Contains("***Failed"));

  fs::remove(box / "tmp/report.xml");
  skips("--check").fails(1, "tells of no test");
}

TEST_CASE_METHOD(SampleSuite, "CI lets only a user without root skip what needs root", "[harness]") {
  require_root();
  shell = {"setpriv", "--reuid=4242", "--regid=4242", "--clear-groups", "bash", "-ec"};
  run("sample-skips").succeeds();
  skips("--check").fails(1, "sample-skips");
  run("sample-needs-root").succeeds();
  CHECK(skips("--check").succeeds().out == "skipped: sample-needs-root (it needs root)\n");
  box.shell("./skips --check tmp/report.xml").fails(1, "sample-needs-root");
}

} // namespace
} // namespace ompiup::test
