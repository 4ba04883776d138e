#include "base/quote.hpp"
#include "harness/sandbox.hpp"

namespace ompiup::test {
namespace {

TEST_CASE("the linters' Clang is 16 where apt has it, and else the system's newer default", "[scripts]") {
  Sandbox box;
  box.environment().prepend_path("PATH", box / "bin");
  const auto choose = [&](const std::string& packages, int default_version) {
    put(box / "bin/apt-cache",
        fmt::format("#!/bin/sh\ncase $1 in\npkgnames) printf '%s\\n' {} ;;\n"
                    "depends) printf 'clang\\n  Depends: clang-{}\\n  Breaks: <clang-3.2>\\n' ;;\nesac\n",
                    packages, default_version));
    return box.shell(quote_sh((source_directory() / "scripts/clang-version").string()));
  };
  CHECK(choose("clang-16-doc clang-16", 14).succeeds().out == "16\n");
  CHECK(choose("clang-16", 18).succeeds().out == "16\n");
  CHECK(choose("", 19).succeeds().out == "19\n");
  choose("", 14).fails(1, "apt knows no Clang 16 or later");
}

} // namespace
} // namespace ompiup::test
