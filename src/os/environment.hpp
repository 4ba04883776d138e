#pragma once

#include "base/path.hpp"
#include "base/text.hpp"

#include <map>

namespace ompiup::os {

class Environment {
public:
  using Variables = std::map<std::string, std::string>;

  Environment() = default;
  explicit Environment(Variables variables) : m_variables(std::move(variables)) {}
  static Environment current();
  // What `env -0` prints.
  static Environment parse(std::string_view listing);

  const Variables& variables() const { return m_variables; }
  std::string get(const std::string& name) const; // "" when unset
  void set(const std::string& name, const std::string& value) { m_variables[name] = value; }
  void set(const Variables& variables);
  void unset(const std::string& name) { m_variables.erase(name); }

  // A search path. Empty and relative entries, which depend on the working directory, are left out.
  Paths paths(const std::string& name) const;
  void set_paths(const std::string& name, const Paths& entries);
  void prepend_path(const std::string& name, const fs::path& entry);

  // Searches PATH, unless `program` holds a slash.
  std::optional<fs::path> find_program(const std::string& program) const;

  fs::path home() const;
  // With a leading `~` or `~user` replaced, which no shell does in `--root=~/x` or in a file.
  std::string expand_tilde(const std::string& path) const;
  // An XDG base directory: the variable's value, or `under_home`.
  fs::path xdg_directory(const std::string& variable, const fs::path& under_home) const;

private:
  Variables m_variables;
};

bool is_program(const fs::path& path);

} // namespace ompiup::os
