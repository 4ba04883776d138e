// With this, the header of Catch2 2 brings the library's code, but no main().
#define CATCH_CONFIG_RUNNER
#include "harness/catch.hpp"

int main(int argc, char** argv) {
  // Catch2's own code may be the number of failed assertions, which could pass for that of a skip.
  if (Catch::Session().run(argc, argv) != 0) {
    return 1;
  }
  return ompiup::test::any_test_skipped ? SKIP_EXIT_CODE : 0;
}
