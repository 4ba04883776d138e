#pragma once

#include "yaml/node.hpp"

namespace ompiup::recipe {

struct Relocation {
  VersionRange releases;
  std::string if_file;
  std::map<std::string, std::string> set;
};

struct LaunchRule {
  VersionRange releases;
  bool as_root = false;
  std::string daemon;
  Strings arguments;
};

struct VariableTemplate {
  std::string name;
  std::string value;
};

struct ReportRecipe {
  std::map<std::string, std::string> logs;
  Strings variables;
  Pattern secret_names;
  std::map<std::string, std::string> run_variables;
  Pattern crash;
  std::string trouble;
  std::string success;
};

struct EnvironmentRecipe {
  ReportRecipe report;
  Strings scrub;
  Strings mention;
  Strings search_paths;
  Strings other_mpi;
  Strings wrapper_compilers;
  Strings misleading;
  std::vector<Relocation> relocation;
  std::vector<LaunchRule> launch;
  std::vector<LaunchRule> spread;
  std::vector<LaunchRule> launch_agents;
  std::map<std::string, std::string> selection_variables;
  Pattern selection;
  Pattern lanes;
  Pattern provider;
  Pattern selection_noise;
  Strings optional_libraries;
  std::vector<VariableTemplate> module_paths;
  std::vector<VariableTemplate> module_variables;
};

void from_node(const yaml::Node& node, EnvironmentRecipe& recipe);

} // namespace ompiup::recipe
