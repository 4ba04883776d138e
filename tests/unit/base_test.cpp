#include "base/quote.hpp"
#include "base/version.hpp"
#include "support/sandbox.hpp"

namespace ompiup::test {
namespace {

Version version_of(const std::string& text) { return Version::parse(text).value_or(Version()); }

TEST_CASE("versions order by number, with prereleases first", "[base]") {
  const Strings ordered{"1.8.8", "1.10.0", "5.0.8a1", "5.0.8rc2", "5.0.8rc10", "5.0.8", "5.0.10"};
  for (std::size_t i = 1; i < ordered.size(); ++i) {
    CHECK(version_of(ordered[i - 1]) < version_of(ordered[i]));
  }
  CHECK(version_of("1.8") == version_of("v1.8.0"));
  CHECK(version_of("22.05.8").text() == "22.05.8");
  CHECK_FALSE(version_of("1.22.0amzn5.0").is_prerelease());
  for (const char* bad : {"", "x", "5..0", "99999999999.1", "5.0 "}) {
    CHECK_FALSE(Version::parse(bad));
  }
}

TEST_CASE("a bound of a range covers all that begins with it", "[base]") {
  const auto [range, inside, outside] =
      GENERATE(table<std::string, std::string, std::string>({{"<5", "4.1.8", "5.0.0rc1"},
                                                             {"<=4.1", "4.1.99", "4.2"},
                                                             {">4.1", "5.0.0", "4.1.8"},
                                                             {"4.1", "4.1.0", "4.10.0"},
                                                             {">= 4.0.6, <4.1 || 5.0.x", "5.0.3", "4.1.0"},
                                                             {"!=4.1.4", "4.1.5", "4.1.4"}}));
  CAPTURE(range);
  const auto parsed = VersionRange::parse(range).value_or(VersionRange());
  CHECK(parsed.contains(version_of(inside)));
  CHECK_FALSE(parsed.contains(version_of(outside)));
  CHECK_FALSE(VersionRange::parse(range + " soon"));
}

TEST_CASE("only a near miss is suggested", "[base]") {
  CHECK(nearest("instal", {"list", "install"}) == "install");
  CHECK(nearest("uxc", {"ucx", "ofi"}) == "ucx");
  CHECK_FALSE(nearest("banana", {"list", "install"}));
}

TEST_CASE("quoted text comes back unchanged from its language", "[base]") {
  const std::string text = GENERATE("", "plain", "it's \"$HOME\" `id` \\ [x] {y ]] !z\nsecond\tline é");
  const Sandbox box;
  CHECK(box.shell("printf %s " + quote_sh(text)).out == text);
  CHECK(box.shell("printf %s " + quote_fish(text), {"fish", "-c"}).out == text);
  put(box / "script", fmt::format("if 1 {{ puts -nonewline {} }}", quote_tcl(text)));
  CHECK(box.shell("tclsh script").out == text);
  CHECK(split_shell_words(shell_command({"a", text})) == Strings{"a", text});
}

TEST_CASE("paths are compared by whole names", "[base]") {
  CHECK(normal_path("../b/./c/", "/a/x") == "/a/b/c");
  CHECK(normal_path("/../..") == "/");
  CHECK(is_within("/opt/5.0.7/lib", "/opt/5.0.7"));
  CHECK_FALSE(is_within("/opt/5.0.7-debug", "/opt/5.0.7"));
  CHECK_FALSE(unsafe_path_character("/home/j.doe@lab/é+1"));
  CHECK(unsafe_path_character("/a:b") == "the character :");
}

} // namespace
} // namespace ompiup::test
