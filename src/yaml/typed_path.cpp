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
  const auto bad_path = [](const char* problem) {
    return Error(ExitCode::usage, "bad-path", problem,
                 "correct it, or remove the key; in double quotes, a backslash starts an escape");
  };
  if (path.empty()) {
    throw bad_path("this path is empty");
  }
  if (path.size() >= PATH_MAX) {
    throw bad_path("this path is longer than the system allows");
  }
  if (has_control_character(path)) {
    throw bad_path("this path holds a line break or control character");
  }
  return normal_path(environment.expand_tilde(path), directory);
}

std::string with_home_expanded(const std::string& text) {
  static const Pattern k_home(R"((^|[= ,]|-[IL])(?:~|\$HOME|\$\{HOME\})/)");
  if (!k_home.found_in(text)) {
    return text;
  }
  const auto home = replace_all(os::Environment::current().home().string(), "\\", "\\\\");
  return k_home.replace(text, R"(\1)" + home + "/");
}

fs::path flag_path(const std::string& text) { return normal_path(os::Environment::current().expand_tilde(text)); }

} // namespace ompiup::yaml
