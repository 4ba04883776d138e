#pragma once

#include "plan/plan.hpp"
#include "profile/profile.hpp"

namespace ompiup::plan {

// An MCA setting in the words of one release.
struct Translation {
  std::string name; // empty if the release has no such setting
  std::string value;
  bool append = false;
  Strings remarks; // what was changed or is doubtful
};

Translation translate_parameter(const std::string& name, const std::string& value, const Version& release,
                                const recipe::Recipes& recipes);

// Collects the defaults of one plan.
class ParameterSet {
public:
  ParameterSet(Plan& plan, const recipe::Recipes& recipes) : m_plan(plan), m_recipes(recipes) {}

  void add_default(const std::string& name, const std::string& value, const std::string& why);
  // `component` is like "btl/uct". Exclusions from one framework add up.
  void exclude(const std::string& component, const std::string& why);
  // These win, so they come last.
  void add_requests(const std::map<std::string, profile::ParameterRequest>& requests);

private:
  void set(const Translation& setting, const std::string& why, const profile::ParameterRequest* request = nullptr);
  void warn_of_lost_exclusions(const Translation& setting, const std::string& origin);
  void check_selection(const Translation& setting, const std::string& origin);

  Plan& m_plan;
  const recipe::Recipes& m_recipes;
};

} // namespace ompiup::plan
