#pragma once

#include "config/node.hpp"

namespace ompiup::config {

struct SpeedRecipe {
  VersionRange libtool_versions;
  Strings build_variables;
  Strings config_headers;
  Strings volatile_macros;
};

inline void from_node(const Node& node, SpeedRecipe& recipe) {
  node.read({{"libtool_versions", recipe.libtool_versions},
             {"build_variables", recipe.build_variables},
             {"config_headers", recipe.config_headers},
             {"volatile_macros", recipe.volatile_macros}});
}

} // namespace ompiup::config
