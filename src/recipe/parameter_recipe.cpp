#include "recipe/parameter_recipe.hpp"

namespace ompiup::recipe {

void from_node(const yaml::Node& node, ParameterFile& file) {
  node.read({{"name", file.name}, {"releases", file.releases}, {"patterns", file.patterns}});
}

void from_node(const yaml::Node& node, ParameterName& name) {
  node.read({{"name", name.name},
             {"releases", name.releases},
             {"values", name.values},
             {"append", name.append},
             {"one_way", name.one_way}});
}

void from_node(const yaml::Node& node, Renaming& renaming) {
  node.read({{"releases", renaming.releases},
             {"from", renaming.from},
             {"to", renaming.to},
             {"old_name_works", renaming.old_name_works}});
}

void from_node(const yaml::Node& node, ParameterRecipe& recipe) {
  node.read({{"files", recipe.files},
             {"renamed", recipe.renamed},
             {"renamed_prefixes", recipe.renamed_prefixes},
             {"renamed_components", recipe.renamed_components},
             {"host_files", recipe.host_files},
             {"stock_files", recipe.stock_files}});
}

std::string ParameterRecipe::file_for(const std::string& parameter, const Version& release) const {
  std::string chosen;
  for (const auto& file : files) {
    if (file.releases.contains(release) && matches_any_glob(parameter, file.patterns)) {
      chosen = file.name;
    }
  }
  return chosen;
}

Strings ParameterRecipe::files_of(const Version& release) const {
  Strings names;
  for (const auto& file : files) {
    if (file.releases.contains(release)) {
      names.push_back(file.name);
    }
  }
  return names;
}

bool ComponentTable::lists_framework(const std::string& framework) const {
  const auto next = releases.lower_bound(framework + "/");
  return next != releases.end() && next->first.starts_with(framework + "/");
}

bool ComponentTable::absent_from(const std::string& component, const Version& release) const {
  return lists(component) && !releases.at(component).contains(release);
}

Strings ComponentTable::names_in(const std::string& framework, const Version& release) const {
  Strings names;
  for (const auto& [component, range] : releases) {
    if (component.starts_with(framework + "/") && range.contains(release)) {
      names.push_back(component.substr(framework.size() + 1));
    }
  }
  return names;
}

} // namespace ompiup::recipe
