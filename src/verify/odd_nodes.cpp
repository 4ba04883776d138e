#include "verify/odd_nodes.hpp"

namespace ompiup::verify {
namespace {

// A port's state as in "its port mlx5_0:1 is down".
std::string state_of(const site::Port& port) {
  return port.state == "DOWN" ? "down" : fmt::format("in the state {}, and not active", port.state);
}

std::map<std::string, std::vector<const Link*>> links_by_host(const std::vector<Link>& links) {
  std::map<std::string, std::vector<const Link*>> by_host;
  for (const auto& link : links) {
    by_host[link.from].push_back(&link);
    by_host[link.to].push_back(&link);
  }
  return by_host;
}

// Of an even number of values, the lower of the two in the middle.
double median(std::vector<double> values) {
  const auto middle = values.begin() + (std::ssize(values) - 1) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

} // namespace

Complaints silent_nodes(const Nodes& nodes) {
  Complaints complaints;
  for (const auto& node : nodes) {
    if (!node.silence.empty()) {
      complaints.add(node.label(), node.silence);
    }
  }
  return complaints;
}

Complaints nodes_with_another_view(const Nodes& nodes, const Node& here, const Paths& needed, const Paths& settings) {
  Complaints complaints;
  for (const auto& node : nodes) {
    for (const auto& file : needed) {
      if (!node.sums.contains(file)) {
        complaints.add(node.label(),
                       fmt::format("it does not see `{}`; the root must be on storage that the nodes mount", file));
      }
    }
    for (const auto& file : settings) {
      if (node.sum_of(file) != here.sum_of(file)) {
        complaints.add(node.label(), fmt::format("it sees another `{}` than this host, as a copy does, or NFS for up "
                                                 "to a minute after a change",
                                                 file));
      }
    }
  }
  return complaints;
}

Complaints nodes_lacking_libraries(const Nodes& nodes, const Node& here, const Strings& optional) {
  std::map<std::string, std::size_t> lacking; // nodes, by library
  for (const auto& node : nodes) {
    for (const auto& library : node.missing_libraries) {
      ++lacking[library];
    }
  }
  Complaints complaints;
  for (const auto& node : nodes) {
    Strings missing;
    std::ranges::copy_if(node.missing_libraries, std::back_inserter(missing), [&](const std::string& library) {
      const bool all_lack_it = here.missing_libraries.contains(library) && lacking.at(library) == nodes.size();
      return !all_lack_it && !matches_any_glob(library, optional);
    });
    if (!missing.empty()) {
      complaints.add(node.label(), "it lacks " + join(missing, ", "));
    }
  }
  return complaints;
}

Complaints nodes_off_the_fabric(const Nodes& nodes, const recipe::FabricRecipe& fabric) {
  const auto is_up = [&](const site::Port& port) { return port.active && port.fabric == fabric.name; };
  std::map<std::string, std::size_t> active; // nodes, by port
  for (const auto& node : nodes) {
    for (const auto& port : node.ports) {
      active[port.name()] += is_up(port) ? 1 : 0;
    }
  }
  const auto usual = std::ranges::max_element(active, {}, [](const auto& entry) { return entry.second; });
  const bool has_usual_port = usual != active.end() && usual->second > 0;
  Complaints complaints;
  for (const auto& node : nodes) {
    const bool is_connected = std::ranges::any_of(node.ports, is_up);
    for (const auto& port : node.ports) {
      const bool is_up_on_most_peers = 2 * active.at(port.name()) > nodes.size() - 1;
      const bool is_its_only_hope =
          !is_connected && port.fabric == fabric.name && (!has_usual_port || active.at(port.name()) > 0);
      if (!port.active && (is_up_on_most_peers || is_its_only_hope)) {
        complaints.add(node.label(), fmt::format("its port {} is {}", port.name(), state_of(port)));
      }
    }
    if (!is_connected && has_usual_port) {
      complaints.add(node.label(), fmt::format("it lacks the active port {} that its peers have", usual->first));
    } else if (!is_connected) {
      complaints.add(node.label(), fmt::format("it has no {} port", fabric.title));
    }
  }
  return complaints;
}

Complaints nodes_short_of_locked_memory(const Nodes& nodes) {
  constexpr std::int64_t k_enough_kilobytes = std::int64_t{1} << 20;
  Complaints complaints;
  for (const auto& node : nodes) {
    if (parse_integer(node.memlock).value_or(k_enough_kilobytes) < k_enough_kilobytes) {
      complaints.add(node.label(), fmt::format("locked memory is limited to {} kB", node.memlock));
    }
  }
  return complaints;
}

Complaints nodes_on_tcp(const Nodes& nodes, const std::vector<Link>& links) {
  const auto by_host = links_by_host(links);
  Complaints complaints;
  for (const auto& node : nodes) {
    if (by_host.contains(node.host) && std::ranges::all_of(by_host.at(node.host), &Link::is_tcp)) {
      complaints.add(node.label(), "it fell back to TCP");
    }
  }
  return complaints;
}

Complaints slow_nodes(const Nodes& nodes, const std::vector<Link>& links) {
  // A lost lane or generation of a link costs half or more, and hops through switches less than that.
  constexpr double k_bandwidth_factor = 2.5;
  constexpr double k_latency_factor = 10;
  std::map<std::string, Link> best; // by host
  std::vector<double> bandwidths;
  std::vector<double> latencies;
  for (const auto& [host, own] : links_by_host(links)) {
    best[host] = {.latency_us = std::ranges::min(own, {}, &Link::latency_us)->latency_us,
                  .bandwidth_mb_s = std::ranges::max(own, {}, &Link::bandwidth_mb_s)->bandwidth_mb_s};
    bandwidths.push_back(best[host].bandwidth_mb_s);
    latencies.push_back(best[host].latency_us);
  }
  Complaints complaints;
  if (best.size() < 3) {
    return complaints;
  }
  const auto bandwidth = median(bandwidths);
  const auto latency = median(latencies);
  for (const auto& node : nodes) {
    if (!best.contains(node.host)) {
      continue;
    }
    const auto& own = best.at(node.host);
    if (own.bandwidth_mb_s * k_bandwidth_factor < bandwidth) {
      complaints.add(node.label(),
                     fmt::format("it reaches {:.0f} MB/s, and its peers {:.0f}", own.bandwidth_mb_s, bandwidth));
    } else if (own.latency_us > latency * k_latency_factor) {
      complaints.add(node.label(), fmt::format("it takes {:.1f} us, and its peers {:.1f}", own.latency_us, latency));
    }
  }
  return complaints;
}

} // namespace ompiup::verify
