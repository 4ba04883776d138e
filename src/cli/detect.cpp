#include "cli/verbs.hpp"
#include "install/request.hpp"
#include "site/partition.hpp"

namespace ompiup::cli {
namespace {

Json site_json(const site::Site& site) {
  const auto or_null = [](const std::string& text) { return text.empty() ? Json() : Json(text); };
  Json json{{"features", Json::object()},
            {"ports", Json::array()},
            {"slurm_plugins", site.slurm_plugins},
            {"findings", site.findings}};
  for (const auto& [name, detected] : site.features) {
    json["features"][name] = {{"found", detected.found},
                              {"build_files", detected.has_build_files},
                              {"version", or_null(detected.version)},
                              {"prefix", or_null(detected.prefix.string())},
                              {"evidence", detected.evidence}};
  }
  for (const auto& port : site.ports) {
    json["ports"].push_back({{"device", port.device},
                             {"driver", port.driver},
                             {"port", port.number},
                             {"link_layer", port.link_layer},
                             {"active", port.active},
                             {"state", port.state},
                             {"rate", port.rate},
                             {"fabric", or_null(port.fabric)},
                             {"reason", port.reason}});
  }
  return json;
}

std::string detected_state(bool found, const std::string& version) {
  if (!found) {
    return "no";
  }
  return version.empty() ? "yes" : version;
}

void print_site(const Console& console, const site::Site& site) {
  std::vector<Strings> rows;
  Strings absent;
  for (const auto& [name, detected] : site.features) {
    if (detected.evidence.empty()) {
      absent.push_back(name);
      continue;
    }
    rows.push_back({name, detected_state(detected.found, detected.version), detected.evidence.front()});
    for (std::size_t i = 1; i < detected.evidence.size(); ++i) {
      rows.push_back({"", "", detected.evidence[i]});
    }
  }
  console.print_table(rows);
  console.print("\nnot found: " + join(absent, ", "));
  console.print(site.ports.empty() ? "ports: none" : "ports:");
  rows.clear();
  for (const auto& port : site.ports) {
    rows.push_back({port.name(), port.is_software ? "software" : port.driver, port.link_layer, port.state, port.rate,
                    port.fabric.empty() ? "not a fabric: " + port.reason : port.reason});
  }
  console.print_table(rows, "  ");
}

void print_differences(const Console& console, const std::string& host,
                       const std::vector<site::Difference>& differences, Json& json) {
  json["node"] = host;
  json["differences"] = Json::array();
  std::vector<Strings> rows{{"", "this host", host}};
  for (const auto& [subject, here, there] : differences) {
    json["differences"].push_back({{"subject", subject}, {"login", here}, {"node", there}});
    rows.push_back({subject, here, there});
  }
  console.print(fmt::format("\nThat is {}, which {}", host, differences.empty() ? "is like this host" : "differs:"));
  if (!differences.empty()) {
    console.print_table(rows, "  ");
  }
}

} // namespace

Action define_detect(CLI::App& verb) {
  verb.description("Show what this site has, with evidence");
  verb.footer("Examples:\n  ompiup detect --partition batch\n  ompiup detect --sysroot /srv/images/compute");
  auto partition = std::make_shared<std::string>();
  auto* on_node =
      verb.add_option("--partition", *partition, "look at a compute node, and compare")->type_name("PARTITION");
  auto sysroot = std::make_shared<std::string>();
  verb.add_option("--sysroot", *sysroot, "look at this image of the compute nodes instead")
      ->type_name("DIR")
      ->excludes(on_node);
  return [sysroot, partition](const Invocation& call) {
    const auto& context = call.context;
    auto profile = install::Request().profile(context, std::nullopt);
    profile.slurm.detect = false;
    profile.slurm.partition = *partition;

    const auto& here = context.sites.view(profile, *sysroot);
    const auto node = partition->empty()
                          ? std::nullopt
                          : std::optional(site::probe_partition(profile, here.environment, context.progress));
    const auto site = node ? node->whole() : here.site;
    auto json = site_json(site);
    print_site(call.console, site);
    if (node) {
      print_differences(call.console, node->host, site::site_differences(here.site, site), json);
    }
    call.console.print_json(json);
    context.report(site.findings);
    return 0;
  };
}

} // namespace ompiup::cli
