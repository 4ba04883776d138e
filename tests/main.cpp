// Catch2 3 brings its own.
#define CATCH_CONFIG_MAIN
#include "harness/catch.hpp"
