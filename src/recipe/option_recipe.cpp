#include "recipe/option_recipe.hpp"

namespace ompiup::recipe {

std::optional<ConfigureOption> ConfigureOption::parse(const std::string& argument) {
  static const Pattern k_option(R"((?s)--(without-|disable-|)([^=]+)(=.*)?)");
  const auto parts = k_option.parse(argument);
  if (!parts) {
    return std::nullopt;
  }
  const auto& negation = parts->front();
  ConfigureOption option{.name = replace_all((*parts)[1], "_", "-"), .negated = !negation.empty()};
  if (option.negated) {
    option.name.insert(0, negation == "without-" ? "with-" : "enable-");
  }
  if (!parts->back().empty()) {
    option.value = parts->back().substr(1);
  }
  return option;
}

std::string ConfigureOption::text() const {
  const auto* opposite = name.starts_with("with-") ? "without-" : "disable-";
  const auto spelled = negated ? opposite + name.substr(name.find('-') + 1) : name;
  return "--" + spelled + (value ? "=" + *value : "");
}

bool OptionRecipe::known_to(const std::string& name, const Version& release) const {
  const auto range = releases.find(name);
  return range == releases.end() || range->second.contains(release);
}

std::optional<std::string> OptionRecipe::spelling(const std::string& name, const Version& release) const {
  if (known_to(name, release)) {
    return name;
  }
  for (const auto& names : renamed) {
    const auto known = std::ranges::find_if(names, [&](const auto& other) { return known_to(other, release); });
    if (contains(names, name) && known != names.end()) {
      return *known;
    }
  }
  return std::nullopt;
}

Strings OptionRecipe::all_names() const {
  Strings names = others;
  for (const auto& entry : releases) {
    names.push_back(entry.first);
  }
  return names;
}

void from_node(const yaml::Node& node, OptionRecipe& recipe) {
  node.read({{"releases", recipe.releases},
             {"renamed", recipe.renamed},
             {"lists", recipe.lists},
             {"reserved", recipe.reserved},
             {"others", recipe.others}});
}

} // namespace ompiup::recipe
