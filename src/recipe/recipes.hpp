#pragma once

#include "base/finding.hpp"
#include "recipe/assets.hpp"
#include "recipe/environment_recipe.hpp"
#include "recipe/export_recipe.hpp"
#include "recipe/feature_recipe.hpp"
#include "recipe/fix_recipe.hpp"
#include "recipe/gate_recipe.hpp"
#include "recipe/library_recipe.hpp"
#include "recipe/option_recipe.hpp"
#include "recipe/parameter_recipe.hpp"
#include "recipe/release_recipe.hpp"
#include "recipe/speed_recipe.hpp"
#include "recipe/tree_recipe.hpp"

namespace ompiup::recipe {

struct Rule {
  std::string id;
  Condition when;
  std::string why;
  int revision = 1; // of the recipes that brought it; an install from before that gets it with its next build
  Strings configure;
  std::string cflags;
  std::string ldflags;
  std::string last_flags; // for every language, after the user's own
  Strings exclude;
  std::map<std::string, std::string> mca;
  std::map<std::string, std::string> module_env;
  Strings srun;                     // the PMI types with which srun is to start its programs
  std::optional<Severity> severity; // makes it a finding
  std::string fix;
  bool doctor = false; // it also holds for a tree that is installed
  std::string symptom; // for `doctor`, where `why` speaks of what the planner does
};

struct CompilerFamily {
  std::string name;
  std::string cc;
  std::string cxx;
  std::string fc;
  std::optional<Pattern> version;
  Strings runtime;
};

// All that ompiup knows about Open MPI, from the files in recipes/.
struct Recipes {
  ReleaseRecipe releases;
  std::vector<FeatureRecipe> features;
  std::vector<FabricRecipe> fabrics;
  std::vector<LibraryRecipe> libraries;
  std::vector<Rule> rules;
  std::vector<Fix> fixes;
  std::vector<Problem> problems;
  std::vector<CompilerFamily> compilers;
  OptionRecipe options;
  ComponentTable components;
  ParameterRecipe parameters;
  EnvironmentRecipe environment;
  GateRecipe gate;
  TreeRecipe tree;
  SpeedRecipe speed;
  ExportRecipe exports;
  Findings findings; // about the site's own files

  // Reading YAML is most of the time that a short command takes. To put an install in use, only the recipes for reading
  // a profile and for setting the environment are needed, and the others stay empty.
  enum class Scope { all, to_use };
  static Recipes load(const Assets& assets, Scope scope = Scope::all);
  const FeatureRecipe& feature(const std::string& name) const;
  int newest_revision() const;
};

} // namespace ompiup::recipe
