#include "recipe/signature_recipe.hpp"

namespace ompiup::recipe {

void from_node(const yaml::Node& node, ReleaseFix& fix) { node.read({{"releases", fix.releases}, {"fix", fix.fix}}); }

void from_node(const yaml::Node& node, Signature& signature) {
  const auto patterns = [](Strings& target) {
    return [&target](const yaml::Node& value) {
      std::vector<Pattern> compiled; // only to refuse a bad one here, where its line is known
      from_node(value, compiled);
      from_node(value, target);
    };
  };
  node.read({{"id", signature.id},
             {"severity", signature.severity},
             {"any", patterns(signature.any)},
             {"with", patterns(signature.with)},
             {"unless", patterns(signature.unless)},
             {"cause", signature.cause},
             {"rule", signature.rule},
             {"fix", [&](const yaml::Node& value) { signature.fixes = {{.fix = value.text()}}; }},
             {"fixes", signature.fixes}});
  if (signature.id.empty() || signature.any.empty() || signature.cause.empty() ||
      signature.fixes.empty() == signature.rule.empty()) {
    node.fail("a signature needs `id`, `any`, `cause`, and one of `fix`, `fixes` and `rule`", "add the missing key");
  }
}

} // namespace ompiup::recipe
