#include "yaml/typed_path.hpp"

#include "base/error.hpp"
#include "base/pattern.hpp"
#include "os/environment.hpp"

#include <climits>

namespace ompiup::yaml {

fs::path typed_path(const std::string& text, const fs::path& directory) {
  static const Pattern k_variable(R"(\$(\{\w+\}|[A-Za-z_]\w*))");
  const auto environment = os::Environment::current();
  std::string path;
  std::string_view rest = text;
  for (auto match = k_variable.search(rest); match && path.size() < PATH_MAX; match = k_variable.search(rest)) {
    const auto name = split(match->group, "{}").front();
    if (environment.get(name).empty()) {
      throw Error(ExitCode::usage, "bad-path", fmt::format("`{}` uses ${}, which is not set", text, name),
                  "set it, or write the path out");
    }
    path.append(rest.substr(0, match->begin)).append(environment.get(name));
    rest.remove_prefix(match->end);
  }
  path += rest;
  if (path.empty() || path.size() >= PATH_MAX || has_control_character(path)) {
    throw Error(ExitCode::usage, "bad-path",
                path.empty()              ? "this path is empty"
                : path.size() >= PATH_MAX ? "this path is longer than the system allows"
                                          : "this path holds a line break or control character",
                "correct it, or remove the key; in double quotes, a backslash starts an escape");
  }
  return normal_path(environment.expand_tilde(path), directory);
}

std::string with_home_expanded(const std::string& text) {
  static const Pattern k_home(R"((^|[= ,]|-[IL])(?:~|\$HOME|\$\{HOME\})/)");
  return k_home.found_in(text)
             ? k_home.replace(text,
                              R"(\1)" + replace_all(os::Environment::current().home().string(), "\\", "\\\\") + "/")
             : text;
}

fs::path flag_path(const std::string& text) { return normal_path(os::Environment::current().expand_tilde(text)); }

} // namespace ompiup::yaml
