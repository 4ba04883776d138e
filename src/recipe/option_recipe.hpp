#pragma once

#include "yaml/node.hpp"

namespace ompiup::recipe {

// An argument of configure's. `--without-ucx` has the name "with-ucx" and is negated.
struct ConfigureOption {
  std::string name;
  bool negated = false;
  std::optional<std::string> value;

  // Null for what does not start with two dashes.
  static std::optional<ConfigureOption> parse(const std::string& argument);
  bool is_switch() const { return name.starts_with("with-") || name.starts_with("enable-"); }
  std::string text() const;
};

struct OptionRecipe {
  std::map<std::string, VersionRange> releases;
  std::vector<Strings> renamed;
  std::map<std::string, std::string> lists; // the options whose value is a list, each with its separator
  Strings reserved;
  Strings others;

  // True also for an option that the recipe says nothing about.
  bool known_to(const std::string& name, const Version& release) const;
  // What `release` calls the option; null if it has no such option.
  std::optional<std::string> spelling(const std::string& name, const Version& release) const;
  Strings all_names() const;
};

void from_node(const yaml::Node& node, OptionRecipe& recipe);

} // namespace ompiup::recipe
