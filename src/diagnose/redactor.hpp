#pragma once

#include "os/environment.hpp"
#include "recipe/environment_recipe.hpp"

namespace ompiup::diagnose {

// Takes out of a report's text what must not leave the site.
class Redactor {
public:
  // The value of each variable whose name suggests a secret is hidden wherever it turns up.
  void hide_secrets_in(const os::Environment::Variables& variables, const recipe::ReportRecipe& recipe);
  void hide_user(const std::string& name);
  void hide_host(const std::string& name);
  // The hosts that `text` names as Open MPI's messages and host files do.
  void hide_hosts_in(const std::string& text);

  std::string apply(std::string text) const;

private:
  std::string with_aliases(std::string_view text) const;

  Strings m_secrets;
  std::map<std::string, std::string> m_aliases; // by whole word
  int m_hosts = 0;
};

// NAME=VALUE lines, for the variables that the recipe allows.
std::string allowed_variables(const os::Environment& environment, const recipe::ReportRecipe& recipe);

} // namespace ompiup::diagnose
