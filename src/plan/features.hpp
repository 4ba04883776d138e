#pragma once

#include "plan/plan.hpp"
#include "site/site.hpp"

namespace ompiup::plan {

struct Inputs {
  const recipe::Recipes& recipes;
  const profile::Profile& profile;
  const site::Site& site;
};

// Whether one feature can be built, and with which copy of its library.
struct Assessment {
  const site::LibraryCopy* copy = nullptr;
  std::string obstacle; // empty if it can
  std::string fix;
  std::string caution;

  bool is_usable() const { return obstacle.empty(); }
};

Assessment assess(const recipe::FeatureRecipe& feature, const Inputs& inputs, const recipe::Situation& situation);

// What a version of the feature's library would be to this release and this site, best first.
enum class Fit { good, doubtful, refused };
Fit fit_of_version(const recipe::FeatureRecipe& feature, const Version& version, const site::Site& site,
                   const recipe::Situation& situation);

// Features that something else calls for, each with the reason.
using Wishes = std::map<std::string, std::string>;

// Adds the features, their configure options and their findings to the plan, and what was decided to `situation`.
void decide_features(Plan& plan, recipe::Situation& situation, const Inputs& inputs, Wishes wishes);

} // namespace ompiup::plan
