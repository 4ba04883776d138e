#include "harness/sandbox.hpp"
#include "source/apt.hpp"

namespace ompiup::test {
namespace {

TEST_CASE("apt's Debian mirror and proxy are found in each form that apt takes", "[source]") {
  const Sandbox box;
  put(box / "sources.list.d/a-vendor.list",
      "deb https://vendor.example/linux/debian bookworm stable\n#deb http://old.example/debian bookworm main\n");
  CHECK(source::debian_mirror(box.path()).empty());
  SECTION("one line") {
    put(box / "sources.list", "deb [arch=amd64] http://mirror.example/debian/ bookworm main contrib\n");
  }
  SECTION("a stanza") {
    put(box / "sources.list.d/debian.sources",
        "Types: deb\nURIs: http://mirror.example/debian\nSuites: bookworm\nComponents: main\n");
  }
  SECTION("a list of mirrors") {
    put(box / "list", "http://mirror.example/debian\n");
    put(box / "sources.list.d/debian.sources", fmt::format("URIs: mirror+file://{}\n", box / "list"));
  }
  CHECK(source::debian_mirror(box.path()) == "http://mirror.example/debian");
  put(box / "apt.conf.d/proxy", "Acquire::http::Proxy \"http://proxy.example:3142\";\n");
  CHECK(source::apt_proxy(box.path(), "http://mirror.example/debian") == "http://proxy.example:3142");
}

} // namespace
} // namespace ompiup::test
