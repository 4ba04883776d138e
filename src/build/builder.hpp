#pragma once

#include "build/step.hpp"
#include "os/host.hpp"
#include "plan/plan.hpp"
#include "recipe/recipes.hpp"

namespace ompiup::build {

// One job for each processor, as far as memory allows.
int job_count(const os::Resources& resources);

// The three commands of a build, as `install` runs them and `plan --script` prints them.
struct Commands {
  Step configure;
  Step make;
  Step install;

  Commands(const plan::Build& build, const recipe::BuildNeeds& needs, const os::Environment& environment, int jobs);
};

struct Jobs {
  int cores = 1;
  int make = 1;
};

// Takes a source tree to a staged install, one phase at a time, with the stock configure and make.
class Builder {
public:
  Builder(const plan::Build& build, recipe::BuildNeeds needs, const recipe::Recipes& recipes, Workplace place,
          Jobs jobs);
  Builder(const Builder&) = delete;
  Builder& operator=(const Builder&) = delete;
  virtual ~Builder() = default;

  // Applies the patches and the fixes, and runs autogen.pl if the tree needs it.
  void prepare(bool from_git) const;
  virtual void configure();
  // Compiles whatever can be compiled before make runs. The stock build has no such phase.
  virtual void compile() {}
  virtual void make();
  // Installs below `stage`, and returns the directory in it that holds the tree.
  fs::path install(const fs::path& stage);

protected:
  void finish_configure() const;
  virtual void run_install(const Step& step) { run_step(step, m_place); }

  Jobs m_jobs;
  const plan::Build& m_build;
  recipe::BuildNeeds m_needs;
  const recipe::Recipes& m_recipes;
  Workplace m_place;
  Commands m_commands;
};

} // namespace ompiup::build
