#include "base/pattern.hpp"
#include "harness/sandbox.hpp"

namespace ompiup::test {
namespace {

TEST_CASE("only a near miss is suggested", "[base]") {
  CHECK(nearest("instal", {"list", "install"}) == "install");
  CHECK(nearest("uxc", {"ucx", "ofi"}) == "ucx");
  CHECK_FALSE(nearest("banana", {"list", "install"}));
  CHECK(suggest("5.0", {"4.1.4", "5.0.7"}, "no") == "did you mean `5.0.7`?");
  CHECK(suggest("5.0", {"5.0.6", "5.0.7"}, "no") == "no");
}

TEST_CASE("paths are compared by whole names", "[base]") {
  CHECK(normal_path("../b/./c/", "/a/x") == "/a/b/c");
  CHECK(normal_path("/../..") == "/");
  CHECK(is_within("/opt/5.0.7/lib", "/opt/5.0.7"));
  CHECK_FALSE(is_within("/opt/5.0.7-debug", "/opt/5.0.7"));
  CHECK_FALSE(unsafe_path_character("/home/j.doe@lab/é+1"));
  CHECK(unsafe_path_character("/a:b") == "the character :");
}

TEST_CASE("a pattern that matches the empty text comes to an end", "[base]") {
  CHECK(Pattern(R"((\w*))").capture_all("one, two") == Strings{"one", "two"});
}

} // namespace
} // namespace ompiup::test
