#pragma once

#include "yaml/node.hpp"

namespace ompiup::recipe {

struct ParameterFile {
  std::string name;
  VersionRange releases;
  Strings patterns;
};

struct ParameterName {
  std::string name;
  VersionRange releases;
  std::map<std::string, std::string> values;
  bool append = false;
  bool one_way = false; // older names map to it, but it does not map back

  bool maps_back() const { return !append && !one_way; }
};

struct Renaming {
  VersionRange releases;
  std::string from;
  std::string to;
  bool old_name_works = false;
};

struct ParameterRecipe {
  std::vector<ParameterFile> files;
  std::vector<std::vector<ParameterName>> renamed;
  std::vector<Renaming> renamed_prefixes;
  std::vector<Renaming> renamed_components;
  Strings host_files;
  Strings stock_files;

  std::string file_for(const std::string& parameter, const Version& release) const;
  Strings files_of(const Version& release) const;
};

// Which releases have each component, such as "btl/openib".
struct ComponentTable {
  std::map<std::string, VersionRange> releases;

  bool lists_framework(const std::string& framework) const;
  bool lists(const std::string& component) const { return releases.contains(component); }
  // True only for a listed component that the release lacks.
  bool absent_from(const std::string& component, const Version& release) const;
  Strings names_in(const std::string& framework, const Version& release) const;
};

void from_node(const yaml::Node& node, ParameterRecipe& recipe);

} // namespace ompiup::recipe
