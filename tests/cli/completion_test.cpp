#include "base/pattern.hpp"
#include "base/quote.hpp"
#include "harness/sandbox.hpp"

namespace ompiup::test {
namespace {

struct Completing {
  Sandbox box;

  Completing() {
    box.install({"--skip-check", "all", "--name", "mine-1", "--root", "other"});
    box.environment().prepend_path("PATH", program().parent_path());
    put(box / "some.patch", "");
  }
};

TEST_CASE_METHOD(Completing, "each kind of word is completed", "[cli]") {
  box.profile("toolchains: {gcc13: {}}");
  for (const auto& [line, expected] :
       std::map<std::string, std::string>{{"ins", "none install"},
                                          {"-q --root other ro", "none rollback"},
                                          {"install 5.0.1", "files 5.0.1 5.0.10 5.0.11"},
                                          {"install 5.0.7 --debug nightly:m", "files nightly:main"},
                                          {"install 5.0.7 --no-p", "none --no-publish"},
                                          {"install 5.0.7 --without ps", "none psm psm2"},
                                          {"install 5.0.7 --toolchain=g", "none --toolchain=gcc13"},
                                          {"install 5.0.7 --on ", "none local slurm"},
                                          {"verify --skip-check ri", "none ring"},
                                          {"--profile mo", "files mofed-slurm"},
                                          {"show ", "none"},
                                          {"--root=other show ", "none mine-1"},
                                          {"show --root other 'mi", "none mine-1"},
                                          {"show --root other mine-1@", "none mine-1@1"},
                                          {"show --root other mine-1 ", "none"},
                                          {"run mine-1 -- --", "files"},
                                          {"--profile /missing show ", "none"}}) {
    CAPTURE(line);
    const auto answer = box.ompiup({"complete", "--", "ompiup " + line}).succeeds();
    CHECK(join(Pattern(R"(^([^\t\n]+))").capture_all(answer.out), " ") + answer.err == expected);
  }
}

TEST_CASE_METHOD(Completing, "the tab key works in real bash, zsh and fish", "[cli]") {
  put(box / "home/.bashrc", "source <(ompiup completion bash)\n");
  put(box / "home/.zshrc", "autoload -U compinit; compinit -u; source <(ompiup completion zsh)\n");
  // Each line is typed at a terminal, completed, and then made the argument of echo.
  put(box / "type.zsh", R"(zmodload zsh/zpty
    zpty shell "$1"
    zpty -w shell 'echo rea""dy'; zpty -r shell seen '*ready*'
    for line in "${@:2}"; do
      zpty -w shell "$line"$'\t\C-a'"echo >>typed "
      zpty -w shell 'echo do""ne'; zpty -r shell seen '*done*'
    done)");
  const std::map<std::string, std::string> lines_typed{{"ompiup --root other show mi", "mine-1"},
                                                       {"ompiup install nightly:m", "nightly:main"},
                                                       {"ompiup plan --on=sl --patch som", "some.patch"},
                                                       {"ompiup sync --on=sl", "--on=slurm"},
                                                       {"ompiup unin", "unin"}};
  Strings expected;
  for (const auto& [line, word] : lines_typed) {
    expected.push_back(line.substr(0, line.rfind(' ') + 1) + word);
    const auto offered =
        box.shell("ompiup completion fish | source; complete -C " + quote_fish(line), {"fish", "-c"}).out;
    CHECK(trim(offered) == (word == "unin" ? "" : word));
  }
  for (const std::string shell : {"bash -i", "zsh -i"}) {
    CAPTURE(shell);
    box.shell(fmt::format("rm -f typed; TERM=xterm timeout 60 zsh -f type.zsh '{}' {}", shell,
                          shell_command(keys_of(lines_typed))))
        .succeeds();
    CHECK(lines(os::read_file(box / "typed")) == expected);
  }
}

} // namespace
} // namespace ompiup::test
