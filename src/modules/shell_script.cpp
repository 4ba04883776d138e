#include "modules/shell_script.hpp"

#include "base/quote.hpp"
#include "os/hash.hpp"

namespace ompiup::modules {
namespace {

struct Syntax {
  std::string (*quote)(std::string_view);
  const char* unset;
  const char* set;
  const char* prepend;
  const char* prepend_keeping_empty;
};

Syntax syntax_of(Shell shell) {
  switch (shell) {
  case Shell::fish:
    return {quote_fish, "set -e {0};\n", "set -gx {0} {1};\n",
            "set -gx {0} (string join : {1} (string match -v '' ${0}));\n", "set -gx {0} {1}:\"${0}\";\n"};
  case Shell::csh:
    // csh cannot name a variable that may be unset, and `eval` joins the lines, so no `if` is possible.
    return {quote_csh, "unsetenv {0};\n", "setenv {0} {1};\n", "setenv {0} {1}\"`printenv {0} | sed 's/^./:&/'`\";\n",
            "setenv {0} {1}:\"`printenv {0} || true`\";\n"};
  case Shell::sh:
    break;
  }
  return {quote_sh, "unset {0};\n", "export {0}={1};\n", "export {0}={1}\"${{{0}:+:${0}}}\";\n",
          "export {0}={1}:\"${{{0}-}}\";\n"};
}

} // namespace

std::string shell_script(const Usage& usage, Shell shell) {
  const auto syntax = syntax_of(shell);
  auto script = usage.unset.empty() ? "" : fmt::format(fmt::runtime(syntax.unset), join(usage.unset, " "));
  for (const auto& variable : usage.inherited) {
    script += fmt::format(fmt::runtime(syntax.set), variable.name, syntax.quote(variable.value));
  }
  for (const auto& path : usage.paths) {
    script += fmt::format(fmt::runtime(keeps_empty_entry(path) ? syntax.prepend_keeping_empty : syntax.prepend),
                          path.name, syntax.quote(path.value));
  }
  for (const auto& variable : usage.variables) {
    script += fmt::format(fmt::runtime(syntax.set), variable.name, syntax.quote(variable.value));
  }
  return script;
}

std::string github_environment(const Usage& usage, const os::Environment& environment) {
  auto changed = environment;
  usage.apply_to(changed);
  auto values = changed.variables();
  for (const auto& name : usage.unset) {
    if (!environment.get(name).empty()) {
      values[name] = "";
    }
  }
  std::string text;
  for (const auto& [name, value] : values) {
    if (environment.variables().contains(name) && environment.get(name) == value) {
      continue;
    }
    // No value holds its own digest, so none can end the block early.
    text += has_control_character(value) ? fmt::format("{0}<<{1}\n{2}\n{1}\n", name, os::sha256(value), value)
                                         : fmt::format("{}={}\n", name, value);
  }
  return text;
}

} // namespace ompiup::modules
