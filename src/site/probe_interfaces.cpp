#include "site/probes.hpp"

namespace ompiup::site {

Site probe_interfaces(const Probe& probe) {
  // By name, because bonds, VLANs and a container's eth0 are just as virtual and carry real traffic.
  static const Pattern k_host_local(
      R"(docker\d+|docker_gwbridge|br-[0-9a-f]{12}|(?:virbr|lxcbr|lxdbr|podman|cni-podman|cni)\d+|idrac|usb0)");
  const auto& machine = probe.machine;
  const auto leads_out = [&](const fs::path& member) {
    return machine.exists("/sys/class/net" / member.filename() / "device");
  };
  Site site;
  auto& bridges = site.features["bridges"];
  for (const auto& interface : machine.list("/sys/class/net")) {
    const auto name = interface.filename().string();
    if (k_host_local.matches(name) && std::ranges::none_of(machine.list(interface / "brif"), leads_out)) {
      site.local_bridges.push_back(name);
      site.traits.insert(recipe::Trait::local_bridges);
      bridges = {.found = true, .evidence = {"host-local: " + join(site.local_bridges, ", ")}};
    }
  }
  // An image need not be whole, so only the host can show that something is absent.
  const auto& environment = machine.environment();
  if (machine.is_host() && !environment.find_program("ssh") && !environment.find_program("rsh")) {
    site.traits.insert(recipe::Trait::no_remote_shell);
  }
  return site;
}

} // namespace ompiup::site
