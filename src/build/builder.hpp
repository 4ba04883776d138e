#pragma once

#include "build/step.hpp"
#include "config/recipes.hpp"
#include "os/host.hpp"
#include "plan/plan.hpp"

namespace ompiup::build {

// One job for each processor, as far as memory allows.
int job_count(const os::Resources& resources);

// The three commands of a build, as `install` runs them and `plan --script` prints them.
struct Commands {
  Step configure;
  Step make;
  Step install;

  Commands(const plan::Plan& plan, const config::TreeRecipe& recipe, const os::Environment& environment, int jobs);
};

// Takes a source tree to a staged install, one phase at a time.
class Builder {
public:
  Builder(const plan::Plan& plan, const config::Recipes& recipes, Workplace place, int jobs);

  // Applies the patches, and runs autogen.pl if the tree needs it.
  void prepare(bool from_git) const;
  void configure() const;
  // Gives each libtool that it recognises a quicker way to compile.
  void speed_up(const config::Assets& assets) const;
  void make() const;
  // Installs below `stage`, and gives the tree's place there.
  fs::path install(const fs::path& stage) const;

private:
  const plan::Plan& m_plan;
  const config::Recipes& m_recipes;
  Workplace m_place;
  Commands m_commands;
};

} // namespace ompiup::build
