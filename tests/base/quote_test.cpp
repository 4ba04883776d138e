#include "base/quote.hpp"
#include "harness/random.hpp"
#include "harness/sandbox.hpp"
#include "yaml/node.hpp"

namespace ompiup::test {
namespace {

TEST_CASE("any quoted text comes back unchanged from its language", "[base][property]") {
  struct Language {
    std::string (*quote)(std::string_view);
    const char* statement;
    std::string interpreter;
  };
  const auto language = GENERATE(values<Language>(
      {{quote_sh, "printf '%s\\001' {}\n", "dash"},
       {quote_sh, "printf '%s\\001' {}\n", "bash"},
       {quote_sh, "v={}; printf '%s\\001' \"$v\"\n", "zsh"},
       {quote_csh, "printf '%s\\001' {}\n", "tcsh -f"},
       {quote_fish, "printf '%s\\001' {}\n", "fish"},
       {quote_tcl, "if 1 {{ puts -nonewline {}; puts -nonewline \\001 }}\n", "tclsh"},
       {quote_lua, "io.write({}, '\\1')\n", fmt::format("$(head -1 {}/libexec/lmod | cut -c3-)", lmod_directory())}}));
  CAPTURE(language.interpreter);
  Random random;
  std::string script;
  Strings texts;
  for (int round = 0; round < 300; ++round) {
    texts.push_back(round == 0 ? "a:=ls" : random.awkward_text({"\n", "\t"}));
    script += fmt::format(fmt::runtime(language.statement), language.quote(texts.back()));
  }
  const Sandbox box;
  put(box / "script", script);
  const auto said = box.shell(std::string(language.interpreter) + " script").succeeds().out;
  std::size_t at = 0;
  for (const auto& text : texts) {
    const auto end = said.find('\1', at);
    REQUIRE(said.substr(at, end - at) == text);
    at = end + 1;
  }
}

TEST_CASE("any words survive a command line and YAML", "[base][property]") {
  Random random;
  for (int round = 0; round < 1000; ++round) {
    const Strings given{random.awkward_text({"\n", "\t"}), random.awkward_text({"\n", "\t"})};
    REQUIRE(split_shell_words(shell_command(given)) == given);
    const auto list = fmt::format("[{}, {}]", quote_yaml(given[0]), quote_yaml(given[1]));
    REQUIRE(yaml::Node::parse(list, "list").joined("\1") == join(given, "\1"));
  }
}

} // namespace
} // namespace ompiup::test
