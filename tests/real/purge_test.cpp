// OMPIUP_TEST_OVERLAYS names a directory made by tests/real/make-overlays. OMPIUP_TEST_TREES is a colon-separated list
// of clean installs of different releases that find their libraries by $ORIGIN, such as conda-forge's.

#include "base/json.hpp"
#include "harness/fake_install.hpp"

namespace ompiup::test {
namespace {

os::Outcome run_for_purge(const Strings& arguments) {
  return os::capture(
      {.arguments = arguments, .environment = os::Environment::current(), .timeout = std::chrono::minutes(5)});
}

Json purge_real_tree(const fs::path& prefix, const Strings& flags = {}) {
  Strings command{program().string(), "purge", prefix.string(), "--json"};
  append(command, flags);
  const auto outcome = run_for_purge(command);
  INFO(outcome.text());
  REQUIRE(outcome.ok());
  return Json::parse(outcome.out);
}

void copy_over(const fs::path& from, const fs::path& to) {
  REQUIRE(run_for_purge({"cp", "-a", "--remove-destination", from.string() + "/.", to.string()}).ok());
}

os::Outcome run_four_ranks(const fs::path& prefix) {
  const os::TemporaryDirectory scratch(fs::temp_directory_path(), "ompiup-job-");
  const auto program = (scratch.path() / "job").string();
  os::write_file(program + ".c", "#include <mpi.h>\nint main(void) {\n"
                                 "  MPI_Init(0, 0); MPI_Barrier(MPI_COMM_WORLD); return MPI_Finalize();\n}\n");
  REQUIRE(run_for_purge({(prefix / "bin/mpicc").string(), program + ".c", "-o", program}).ok());
  return run_for_purge(
      {(prefix / "bin/mpirun").string(), "--allow-run-as-root", "--oversubscribe", "-np", "4", program});
}

// Nothing of `clean`, the install made last, was taken, and no other plug-in or core library is left.
void check_purged_to(const fs::path& clean, const fs::path& prefix, const Json& report) {
  for (const auto& entry : report.at("stale")) {
    const auto path = entry.at("path").get<std::string>();
    CAPTURE(path);
    CHECK((!os::is_present(clean / path) || os::is_dir(clean / path)));
  }
  for (const char* pattern :
       {"lib/*/*mca_*", "lib/libmpi.*", "lib/libopen-*", "lib/liboshmem.*", "lib/libmca_common_*"}) {
    for (const auto& file : os::expand_glob(prefix, pattern)) {
      const auto twin = clean / file.lexically_relative(prefix);
      CAPTURE(file);
      CHECK(os::is_present(twin));
      CHECK(os::link_target(file) == os::link_target(twin));
    }
  }
}

// A tree runs only at the prefix that it was configured for, so a copy is put there for the length of a test.
class PlacedTree {
public:
  PlacedTree(const fs::path& tree, fs::path prefix) : m_prefix(std::move(prefix)) {
    REQUIRE_FALSE(os::is_present(m_prefix));
    copy_over(tree, m_prefix);
  }
  PlacedTree(const PlacedTree&) = delete;
  PlacedTree& operator=(const PlacedTree&) = delete;
  ~PlacedTree() {
    boost::system::error_code ignored;
    fs::remove_all(m_prefix, ignored);
  }

private:
  fs::path m_prefix;
};

} // namespace

// One test case, since all of it uses the one prefix.
TEST_CASE("purge cures real installs of one release over another", "[real][purge][slow]") {
  const fs::path directory = os::Environment::current().get("OMPIUP_TEST_OVERLAYS");
  if (directory.empty()) {
    skip("OMPIUP_TEST_OVERLAYS is not set; see tests/real/make-overlays");
  }
  const fs::path prefix = trim(os::read_file(directory / "prefix.txt"));
  const std::string last = GENERATE("new", "old");
  CAPTURE(last);

  SECTION("a real make install") {
    const PlacedTree tree(directory / (last == "new" ? "new-over-old" : "old-over-new"), prefix);
    const auto before = snapshot(prefix, Times::compared);
    CHECK_FALSE(run_four_ranks(prefix).ok());

    check_purged_to(directory / last, prefix, purge_real_tree(prefix));
    CHECK(run_four_ranks(prefix).ok());
    const auto verified = run_for_purge({program().string(), "verify", prefix.string()});
    INFO(verified.text());
    CHECK(verified.ok());

    purge_real_tree(prefix, {"--undo"});
    CHECK(snapshot(prefix, Times::compared) == before);
  }
  SECTION("a healthy tree, and then a planted pmix120") {
    const PlacedTree tree(directory / last, prefix);
    const auto before = snapshot(prefix, Times::compared);
    for (const auto& flags : {Strings{}, Strings{"--against", (directory / ("build-" + last)).string()}}) {
      const auto report = purge_real_tree(prefix, flags);
      CHECK(report.at("stale") == Json::array());
      CHECK(report.at("suspect") == Json::array());
    }
    CHECK(snapshot(prefix, Times::compared) == before);

    const std::string planted = "lib/openmpi/mca_pmix_pmix120.so";
    os::copy_entry(directory / "old/lib/openmpi/mca_btl_self.so", prefix / planted);
    const auto stale = purge_real_tree(prefix).at("stale");
    REQUIRE(stale.size() == 1);
    CHECK(stale[0].at("path") == planted);
  }
}

TEST_CASE("purge cures packaged builds that were copied over one another", "[real][purge][slow]") {
  const auto trees = os::Environment::current().paths("OMPIUP_TEST_TREES");
  if (trees.empty()) {
    skip("OMPIUP_TEST_TREES is not set");
  }
  for (const auto& first : trees) {
    for (const auto& last : trees) {
      CAPTURE(first, last);
      const os::TemporaryDirectory prefix(fs::temp_directory_path(), "ompiup-overlay-");
      copy_over(first, prefix.path());
      copy_over(last, prefix.path());
      const auto before = snapshot(prefix.path(), Times::compared);
      const auto report = purge_real_tree(prefix.path());
      CHECK(report.at("stale").empty() == (first == last));
      CHECK((first != last || report.at("suspect").empty()));
      check_purged_to(last, prefix.path(), report);
      purge_real_tree(prefix.path(), {"--undo"});
      CHECK(snapshot(prefix.path(), Times::compared) == before);
    }
  }
}

} // namespace ompiup::test
