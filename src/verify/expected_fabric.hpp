#pragma once

#include "verify/node.hpp"
#include "verify/session.hpp"

namespace ompiup::verify {

// The fabric that jobs across the nodes should use.
struct ExpectedFabric {
  const recipe::FabricRecipe* recipe = nullptr;      // null where TCP is right
  std::vector<const recipe::FeatureRecipe*> drivers; // those of the tree's features that can drive it, best first
  bool is_planned = false;                           // else only the nodes' ports show it

  // "InfiniBand through UCX was planned", "the nodes have RoCE"
  std::string claim() const;
};

// `named` are the profile's fabrics. An Ethernet card may be there only for TCP, so a fabric of those is expected only
// of a tree that can drive it.
ExpectedFabric expected_fabric(Session& session, const Nodes& nodes, const Strings& named);

} // namespace ompiup::verify
