#include "recipe/speed_recipe.hpp"

namespace ompiup::recipe {

void from_node(const yaml::Node& node, SpeedRecipe& recipe) {
  node.read({{"libtool_versions", recipe.libtool_versions},
             {"direct_compilers", recipe.direct_compilers},
             {"precompiling_compilers", recipe.precompiling_compilers},
             {"known_flags", recipe.known_flags},
             {"unsafe_flags", recipe.unsafe_flags},
             {"independent_trees", recipe.independent_trees},
             {"independent_directories", recipe.independent_directories},
             {"dependent_directories", recipe.dependent_directories},
             {"library_configured", recipe.library_configured},
             {"next_library", recipe.next_library},
             {"reusable_answers", recipe.reusable_answers},
             {"fresh_answers", recipe.fresh_answers},
             {"configure_inputs", recipe.configure_inputs},
             {"build_variables", recipe.build_variables},
             {"config_headers", recipe.config_headers},
             {"volatile_macros", recipe.volatile_macros},
             {"snapshot_macros", recipe.snapshot_macros}});
}

} // namespace ompiup::recipe
