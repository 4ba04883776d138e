#include "os/environment.hpp"

#include "base/error.hpp"
#include "base/pattern.hpp"
#include "os/files.hpp"
#include "os/users.hpp"

#include <unistd.h>

namespace ompiup::os {
namespace {

void add_assignment(Environment::Variables& variables, std::string_view text) {
  if (const auto equals = text.find('='); equals != std::string_view::npos) {
    variables.emplace(text.substr(0, equals), text.substr(equals + 1));
  }
}

} // namespace

Environment Environment::current() {
  Variables variables;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    add_assignment(variables, *entry);
  }
  return Environment(variables);
}

Environment Environment::parse(std::string_view listing) {
  Variables variables;
  for (const auto& entry : split(listing, std::string_view("\0", 1))) {
    add_assignment(variables, entry);
  }
  return Environment(variables);
}

std::string Environment::get(const std::string& name) const {
  const auto found = m_variables.find(name);
  return found == m_variables.end() ? "" : found->second;
}

void Environment::set(const Variables& variables) {
  for (const auto& [name, value] : variables) {
    set(name, value);
  }
}

Paths Environment::paths(const std::string& name) const {
  Paths entries;
  for (const auto& entry : split(get(name), ":")) {
    if (entry.starts_with('/')) {
      append_unique(entries, normal_path(entry));
    }
  }
  return entries;
}

void Environment::set_paths(const std::string& name, const Paths& entries) {
  if (entries.empty()) {
    unset(name);
  } else {
    set(name, fmt::format("{}", fmt::join(entries, ":")));
  }
}

void Environment::prepend_path(const std::string& name, const fs::path& entry) {
  const auto rest = get(name);
  set(name, rest.empty() ? entry.string() : entry.string() + ":" + rest);
}

std::optional<fs::path> Environment::find_program(const std::string& program) const {
  if (has_text(program, "/")) {
    return is_program(program) ? std::optional(normal_path(program)) : std::nullopt;
  }
  const auto directories = get("PATH").empty() ? Paths{"/usr/bin", "/bin"} : paths("PATH");
  for (const auto& directory : directories) {
    if (is_program(directory / program)) {
      return directory / program;
    }
  }
  return std::nullopt;
}

fs::path Environment::home() const {
  if (get("HOME").starts_with('/')) {
    return normal_path(get("HOME"));
  }
  const auto user = find_user(std::to_string(getuid()));
  return user ? user->home : "/";
}

std::string Environment::expand_tilde(const std::string& path) const {
  static const Pattern k_tilde(R"((?s)~(\w[\w.@-]*|)(/.*|))");
  const auto parts = k_tilde.parse(path);
  if (!parts) {
    return path;
  }
  const auto& name = parts->front();
  const auto user = name.empty() ? User{.home = home()} : find_user(name);
  if (!user) {
    throw Error(ExitCode::usage, "unknown-user", fmt::format("there is no user `{}`, as `{}` would need", name, path),
                "write `~/` for your own home directory, or the path in full");
  }
  return user->home.string() + parts->back();
}

fs::path Environment::xdg_directory(const std::string& variable, const fs::path& under_home) const {
  return get(variable).starts_with('/') ? normal_path(get(variable)) : home() / under_home;
}

bool is_program(const fs::path& path) { return is_file(path) && access(path.c_str(), X_OK) == 0; }

} // namespace ompiup::os
