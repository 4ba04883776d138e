#include "site/probes.hpp"

namespace ompiup::site {
namespace {

using recipe::Trait;

void warn_about_port(Site& site, const fs::path& directory, const std::string& problem) {
  site.findings.push_back({.id = "probe-failed",
                           .cause = fmt::format("`{}` {}, so the port is not counted as a fabric", directory, problem),
                           .fix = "set `fabric` in the profile"});
}

void add_port(Site& site, Port port, const Probe& probe) {
  port.classify(probe.recipes.fabrics);
  if (port.active && !port.fabric.empty()) {
    site.traits.insert(Trait::rdma_port);
  }
  if (port.active && port.driver.starts_with("mlx")) {
    site.traits.insert(Trait::mellanox_port);
  } else if (port.active && port.link_layer == "Ethernet") {
    site.traits.insert(Trait::other_roce_port);
  }
  site.ports.push_back(port);
}

void add_device(Site& site, const fs::path& device, const Probe& probe) {
  const auto& machine = probe.machine;
  // A software device has no card, or in older kernels borrows that of its carrier.
  const bool is_software = machine.exists(device / "parent") || !machine.exists(device / "device");
  const auto ports = machine.list(device / "ports");
  if (ports.empty()) {
    warn_about_port(site, device / "ports", "is empty or unreadable");
  }
  for (const auto& directory : ports) {
    Port port{.device = device.filename().string(),
              .driver = is_software ? "" : machine.link_name(device / "device/driver"),
              .number = static_cast<int>(parse_integer(directory.filename().string()).value_or(0)),
              .link_layer = machine.line(directory / "link_layer"),
              .rate = machine.line(directory / "rate"),
              .is_software = is_software};
    port.set_node_type(machine.line(device / "node_type"));
    const bool has_state = port.set_state(machine.line(directory / "state"));
    add_port(site, port, probe);
    if (!has_state) {
      warn_about_port(site, directory / "state", "is unreadable or odd");
    } else if (port.active && site.ports.back().fabric.empty() && port.link_layer != "Ethernet") {
      warn_about_port(site, directory,
                      fmt::format("has the unknown driver `{}` or link layer `{}`", port.driver, port.link_layer));
    }
  }
}

} // namespace

Site probe_ports(const Probe& probe) {
  Site site;
  for (const auto& device : probe.machine.list("/sys/class/infiniband")) {
    add_device(site, device, probe);
  }
  // Slingshot is not an RDMA-core device, and shows no port state.
  for (const auto& device : probe.machine.list("/sys/class/cxi")) {
    add_port(site,
             {.device = device.filename().string(),
              .driver = "cxi",
              .link_layer = "Slingshot",
              .state = "present",
              .active = true},
             probe);
  }
  for (const auto& fabric : probe.recipes.fabrics) {
    for (const auto& directory : fabric.software) {
      if (probe.machine.exists(directory)) {
        site.fabric_software[fabric.name] = directory;
      }
    }
  }
  return site;
}

} // namespace ompiup::site
