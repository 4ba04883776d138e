#include "site/probes.hpp"

namespace ompiup::site {
namespace {

using recipe::Trait;

const recipe::FabricRecipe* fabric_of(const Port& port, const recipe::Recipes& recipes) {
  const auto found = std::ranges::find_if(recipes.fabrics, [&](const recipe::FabricRecipe& fabric) {
    return contains(fabric.drivers, port.driver) && (fabric.link_layer.empty() || fabric.link_layer == port.link_layer);
  });
  return found == recipes.fabrics.end() ? nullptr : &*found;
}

void warn_about_port(Site& site, const fs::path& directory, const std::string& problem) {
  site.findings.push_back({.id = "probe-failed",
                           .cause = fmt::format("`{}` {}, so the port is not counted as a fabric", directory, problem),
                           .fix = "set `fabric` in the profile"});
}

void add_port(Site& site, Port port, const Probe& probe) {
  if (const auto* fabric = fabric_of(port, probe.recipes)) {
    port.fabric = fabric->name;
  }
  if (port.active && !port.fabric.empty()) {
    site.traits.insert(Trait::rdma_port);
  }
  if (port.active && port.driver.starts_with("mlx")) {
    site.traits.insert(Trait::mellanox_port);
  } else if (port.active && port.fabric.empty() && port.link_layer == "Ethernet") {
    site.traits.insert(Trait::other_roce_port);
  }
  site.ports.push_back(port);
}

void add_device(Site& site, const fs::path& device, const Probe& probe) {
  static const Pattern k_state(R"((\d+): ?(\w*).*)");
  const auto& machine = probe.machine;
  // Soft RoCE borrows its carrier's driver, and is no fabric.
  const auto driver = machine.exists(device / "parent") ? "" : machine.link_name(device / "device/driver");
  const auto ports = machine.list(device / "ports");
  if (ports.empty()) {
    warn_about_port(site, device / "ports", "is empty or unreadable");
  }
  for (const auto& directory : ports) {
    const auto state = k_state.parse(machine.line(directory / "state"));
    add_port(site,
             {.device = device.filename().string(),
              .driver = driver,
              .number = static_cast<int>(parse_integer(directory.filename().string()).value_or(0)),
              .link_layer = machine.line(directory / "link_layer"),
              .state = state ? state->back() : "unknown",
              .rate = machine.line(directory / "rate"),
              .active = state && state->front() == "4"}, // by number, since ACTIVE_DEFER is not usable
             probe);
    const auto& port = site.ports.back();
    if (!state) {
      warn_about_port(site, directory / "state", "is unreadable or odd");
    } else if (port.active && port.fabric.empty() && port.link_layer != "Ethernet") {
      warn_about_port(site, directory,
                      fmt::format("has the unknown driver `{}` or link layer `{}`", driver, port.link_layer));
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
