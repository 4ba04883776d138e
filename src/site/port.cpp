#include "site/port.hpp"

namespace ompiup::site {
namespace {

const recipe::FabricRecipe* fabric_of(const Port& port, const std::vector<recipe::FabricRecipe>& fabrics) {
  const recipe::FabricRecipe* by_kind = nullptr;
  for (const auto& fabric : fabrics) {
    if (!fabric.link_layer.empty() && fabric.link_layer != port.link_layer) {
      continue;
    }
    if (contains(fabric.drivers, port.driver)) {
      return &fabric;
    }
    if (by_kind == nullptr && !fabric.node_type.empty() && fabric.node_type == port.node_type) {
      by_kind = &fabric;
    }
  }
  return by_kind;
}

} // namespace

bool Port::set_state(const std::string& text) {
  static const Pattern k_state(R"((\d+): ?(\w*).*)");
  const auto parts = k_state.parse(text);
  state = parts ? parts->back() : "unknown";
  active = parts && parts->front() == "4"; // by number, since ACTIVE_DEFER is not usable
  return parts.has_value();
}

void Port::set_node_type(const std::string& text) {
  static const Pattern k_type(R"(^\d+: (.*))");
  node_type = text.empty() ? "CA" : k_type.capture(text);
}

void Port::classify(const std::vector<recipe::FabricRecipe>& fabrics) {
  const auto* recipe = fabric_of(*this, fabrics);
  if (recipe == nullptr) {
    reason = fmt::format("no fabric has the driver `{}`, or the link layer `{}` with the node type `{}`", driver,
                         link_layer, node_type);
    return;
  }
  const auto* limit = recipe->limit_of(driver);
  const auto is_ruled_out = [&](const std::string& feature) { return contains(limit->not_via, feature); };
  if (limit != nullptr && std::ranges::all_of(recipe->via, is_ruled_out)) {
    reason = fmt::format("the driver {} is not used: {}", driver, limit->why);
    return;
  }
  fabric = recipe->name;
  reason = contains(recipe->drivers, driver)
               ? fmt::format("{}, by its driver", title(*recipe))
               : fmt::format("{}, by its link layer and the node type {}", title(*recipe), node_type);
  if (limit != nullptr) {
    reason += fmt::format("; not through {}: {}", fmt::join(limit->not_via, " or "), limit->why);
  }
  if (!active) {
    reason += "; it is not active, so no job here can use it";
  }
}

} // namespace ompiup::site
