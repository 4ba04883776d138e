#pragma once

#include "recipe/assets.hpp"
#include "yaml/node.hpp"

namespace ompiup::recipe {

// The recipes as this site has them: each built-in file or the site's replacement, with recipes.d/ laid over it.
class RecipeFiles {
public:
  explicit RecipeFiles(const Assets& assets);

  // `name` is that of the file, such as "rules".
  yaml::Node read(const std::string& name) const;
  // A warning for each replacement that drops most built-in entries, and so was likely meant to add to them.
  Findings doubtful_replacements() const;

private:
  const Assets& m_assets;
  std::vector<yaml::Node::Entry> m_changes; // each with the name of its recipe, weakest first
};

} // namespace ompiup::recipe
