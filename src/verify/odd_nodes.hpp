#pragma once

#include "verify/launch.hpp"
#include "verify/node.hpp"

// Each function compares nodes with their peers, or with this host, and names those that differ.
namespace ompiup::verify {

Complaints silent_nodes(const Nodes& nodes);

// Those that do not see the `needed` files, or that see other `settings` than this host does.
Complaints nodes_with_another_view(const Nodes& nodes, const Node& here, const Paths& needed, const Paths& settings);

// A library that this host and all nodes lack, or that is `optional`, makes no node odd.
Complaints nodes_lacking_libraries(const Nodes& nodes, const Node& here, const Strings& optional);

// Those with no active port of the fabric, and those with a port down that is active on most of their peers.
Complaints nodes_off_the_fabric(const Nodes& nodes, const recipe::FabricRecipe& fabric);

Complaints nodes_short_of_locked_memory(const Nodes& nodes);

// Those whose every link went over TCP.
Complaints nodes_on_tcp(const Nodes& nodes, const std::vector<Link>& links);

// Those whose best link is far slower than the typical node's best. One slow link could be the other end's fault.
Complaints slow_nodes(const Nodes& nodes, const std::vector<Link>& links);

} // namespace ompiup::verify
