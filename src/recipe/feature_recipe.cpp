#include "recipe/feature_recipe.hpp"

namespace ompiup::recipe {

void from_node(const yaml::Node& node, LibrarySearch& search) {
  node.read({{"headers", search.headers},
             {"libraries", search.libraries},
             {"library_optional", search.library_optional},
             {"library_directories", search.library_directories},
             {"variables", search.variables},
             {"libdir_variable", search.libdir_variable},
             {"vendor_prefixes", search.vendor_prefixes},
             {"prefixes", search.prefixes},
             {"beside", search.beside},
             {"pkg_config", search.pkg_config},
             {"version_header", search.version_header},
             {"version_macros", search.version_macros},
             {"version_pattern", search.version_pattern},
             {"version_file", search.version_file},
             {"tool", search.tool},
             {"tool_version", search.tool_version},
             {"markers", search.markers},
             {"plugin_directory", search.plugin_directory}});
  if (search.headers.empty()) {
    node.fail("`find` names no header", "add `headers`");
  }
}

void from_node(const yaml::Node& node, BadPair& pair) {
  node.read({{"releases", pair.releases},
             {"versions", pair.versions},
             {"lacks", pair.lacks},
             {"lacks_plugin", pair.lacks_plugin},
             {"when", pair.when},
             {"why", pair.why}});
}

void from_node(const yaml::Node& node, AutoRule& rule) { node.read({{"when", rule.when}, {"why", rule.why}}); }

void from_node(const yaml::Node& node, SpecialOptions& special) {
  node.read({{"when", special.when}, {"configure", special.configure}});
}

void from_node(const yaml::Node& node, ProofRule& rule) {
  node.read({{"releases", rule.releases},
             {"components", rule.proof.components},
             {"output", rule.proof.output},
             {"file", rule.proof.file},
             {"absent_file", rule.proof.absent_file},
             {"launcher", rule.proof.launcher}});
}

void from_node(const yaml::Node& node, FeatureRecipe& feature) {
  node.read({{"name", feature.name},
             {"title", feature.title},
             {"releases", feature.releases},
             {"options", feature.options},
             {"libdir_option", feature.libdir_option},
             {"instead", feature.instead},
             {"bundled", feature.bundled},
             {"run_path", feature.run_path},
             {"match_slurm", feature.match_slurm},
             {"find", feature.find},
             {"packages", feature.packages},
             {"needs", feature.needs},
             {"requires", feature.requirement},
             {"unmet", feature.unmet},
             {"refuse", feature.refuse},
             {"avoid", feature.avoid},
             {"auto", feature.automatic},
             {"otherwise", feature.otherwise},
             {"when_missing", feature.when_missing},
             {"provides", feature.provides},
             {"pml", feature.pml},
             {"proof", feature.proofs}});
  if (feature.name.empty() || (feature.options.empty() && feature.instead.empty())) {
    node.fail("a feature needs `name` and `options`", "add the missing key");
  }
}

const DriverLimit* FabricRecipe::limit_of(const std::string& driver) const {
  const auto found =
      std::ranges::find_if(limits, [&](const DriverLimit& each) { return contains(each.drivers, driver); });
  return found == limits.end() ? nullptr : &*found;
}

void from_node(const yaml::Node& node, DriverLimit& limit) {
  node.read({{"drivers", limit.drivers}, {"not_via", limit.not_via}, {"why", limit.why}});
}

void from_node(const yaml::Node& node, FabricRecipe& fabric) {
  node.read({{"name", fabric.name},
             {"title", fabric.title},
             {"drivers", fabric.drivers},
             {"link_layer", fabric.link_layer},
             {"node_type", fabric.node_type},
             {"via", fabric.via},
             {"limits", fabric.limits},
             {"presumed_by", fabric.presumed_by},
             {"software", fabric.software},
             {"presumed_when_down", fabric.presumed_when_down},
             {"ethernet", fabric.ethernet}});
  if (fabric.name.empty()) {
    node.fail("a fabric needs a `name`", "add the missing key");
  }
}

Proof FeatureRecipe::proof_for(const Version& release) const {
  const auto rule =
      std::ranges::find_if(proofs, [&](const ProofRule& each) { return each.releases.contains(release); });
  return rule == proofs.end() ? Proof{} : rule->proof;
}

} // namespace ompiup::recipe
