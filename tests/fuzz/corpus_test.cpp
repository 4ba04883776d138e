#include "fuzz/targets.hpp"
#include "harness/sandbox.hpp"

namespace ompiup::test {
namespace {

TEST_CASE("each parser keeps its promises on the fuzzer's seeds and finds", "[fuzz]") {
  const auto inputs = os::expand_glob(source_directory(), "tests/fuzz/corpus/*/*");
  REQUIRE_FALSE(inputs.empty());
  for (const auto& file : inputs) {
    CAPTURE(file);
    CHECK_NOTHROW(run_fuzz_target(fuzz_targets().at(file.parent_path().filename().string()), os::read_file(file)));
  }
}

} // namespace
} // namespace ompiup::test
