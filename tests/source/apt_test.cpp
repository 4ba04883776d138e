#include "harness/sandbox.hpp"
#include "source/apt.hpp"

namespace ompiup::test {
namespace {

TEST_CASE("apt's Debian mirror is found in each form that apt takes", "[source]") {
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
}

TEST_CASE("apt's proxy is what apt-config says, however it is written", "[source]") {
  Sandbox box;
  put(box / "config", fmt::format("Dir::Etc \"{}\";\n", box / "apt"));
  box.environment().set("APT_CONFIG", (box / "config").string());
  const auto proxy = [&](const std::string& settings, const std::string& scheme = "http") {
    put(box / "apt/apt.conf.d/50proxy", settings + "\n");
    return source::apt_proxy(box.environment(), scheme + "://mirror.example:81/debian").value_or("unset");
  };
  const std::string line = "Acquire::http::Proxy \"http://a.example:3142\";\n";
  CHECK(proxy(line) == "http://a.example:3142");
  CHECK(proxy(line, "https") == "http://a.example:3142");
  CHECK(proxy("/* " + line + " */") == "unset");
  CHECK(proxy(R"(Acquire::http { Proxy "http://b.example"; };)") == "http://b.example");
  CHECK(proxy(line + R"(acquire { https { proxy "http://b.example"; }; };)", "https") == "http://b.example");
  CHECK(proxy(line + R"(Acquire::http::Proxy::mirror.example "DIRECT";)").empty());
  CHECK(proxy(line + R"(Acquire::http::Proxy::other.example "DIRECT";)") == "http://a.example:3142");
  box.environment().set("PATH", box.path().string());
  CHECK(proxy(line) == "unset");
}

TEST_CASE("the system's list of mirrors wins over a vendor that looks like Debian", "[source]") {
  const Sandbox box;
  const std::string vendor = "deb https://vendor.example/debian bookworm main\n";
  put(box / "sources.list.d/a-vendor.list", vendor);
  put(box / "list", "# nearest first\nhttp://mirror.example/debian/\tpriority:1\n");
  SECTION("in a stanza") {
    put(box / "sources.list.d/debian.sources",
        fmt::format("Types: deb\nURIs: mirror+file://{}\nComponents: main\n", box / "list"));
  }
  SECTION("on one line") {
    put(box / "sources.list", vendor + fmt::format("deb mirror+file:{} bookworm main\n", box / "list"));
  }
  CHECK(source::debian_mirror(box.path()) == "http://mirror.example/debian");
}

} // namespace
} // namespace ompiup::test
