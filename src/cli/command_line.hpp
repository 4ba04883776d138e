#pragma once

#include "cli/verbs.hpp"

#include <variant>

namespace ompiup::cli {

// All verbs and flags, and what one command line says of them.
class CommandLine {
public:
  explicit CommandLine(Console::Options& output);

  // False once it has answered --help or --version itself. Throws for a mistake, with the way forward.
  bool parse(const Strings& arguments);

  std::string verb() const; // "" until one is known
  const std::variant<Action, PlainAction>& action() const { return m_actions.at(verb()); }
  const CLI::App& program() const { return m_app; }
  const profile::GlobalFlags& flags() const { return m_flags; }
  bool may_wait() const { return !m_no_wait; }
  const Strings& trailing() const { return m_trailing; }

private:
  void add_global_flags();
  [[noreturn]] void reject(const std::string& word) const;
  std::string help_hint() const;

  CLI::App m_app{"Builds, checks and publishes Open MPI for this site.", "ompiup"};
  Console::Options& m_output;
  profile::GlobalFlags m_flags;
  bool m_no_wait = false;
  Strings m_trailing;
  std::map<std::string, std::variant<Action, PlainAction>> m_actions;
};

} // namespace ompiup::cli
