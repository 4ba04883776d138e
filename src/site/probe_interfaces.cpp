#include "site/probes.hpp"

namespace ompiup::site {
namespace {

bool has_only_ipv6(const Sysroot& machine, const Strings& local_bridges) {
  const auto is_shared = [&](const std::string& name) { return name != "lo" && !contains(local_bridges, name); };
  const auto routes = lines(machine.read("/proc/net/route").value_or(""));
  const bool has_ipv4 = std::ranges::any_of(routes, [&](const std::string& line) {
    const auto fields = words(line);
    return !fields.empty() && fields.front() != "Iface" && is_shared(fields.front());
  });
  // The fourth field is the scope, which is 00 for a global address.
  const bool has_ipv6 =
      std::ranges::any_of(lines(machine.read("/proc/net/if_inet6").value_or("")), [&](const std::string& line) {
        const auto fields = words(line);
        return fields.size() == 6 && fields[3] == "00" && is_shared(fields[5]);
      });
  return !routes.empty() && !has_ipv4 && has_ipv6;
}

} // namespace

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
  if (has_only_ipv6(machine, site.local_bridges)) {
    site.traits.insert(recipe::Trait::ipv6_only);
  }
  // An image need not be whole, so only the host can show that something is absent.
  const auto& environment = machine.environment();
  if (machine.is_host() && !environment.find_program("ssh") && !environment.find_program("rsh")) {
    site.traits.insert(recipe::Trait::no_remote_shell);
  }
  return site;
}

} // namespace ompiup::site
