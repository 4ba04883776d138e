// libFuzzer's entry point, for the target that OMPIUP_FUZZ_TARGET names.
#include "fuzz/targets.hpp"
#include "os/environment.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace ompiup;
  static const auto k_target = test::fuzz_targets().at(os::Environment::current().get("OMPIUP_FUZZ_TARGET"));
  test::run_fuzz_target(k_target, {data, size});
  return 0;
}
