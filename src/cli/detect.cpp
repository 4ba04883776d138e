#include "cli/verbs.hpp"
#include "deploy/request.hpp"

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
                              {"build_files", !detected.copies.empty()},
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
                             {"fabric", or_null(port.fabric)}});
  }
  return json;
}

void print_site(const Console& console, const site::Site& site) {
  std::vector<Strings> rows;
  Strings absent;
  for (const auto& [name, detected] : site.features) {
    if (detected.evidence.empty()) {
      absent.push_back(name);
    }
    for (const auto& line : detected.evidence) {
      const auto state = detected.found ? (detected.version.empty() ? "yes" : detected.version) : "no";
      rows.push_back(&line == &detected.evidence.front() ? Strings{name, state, line} : Strings{"", "", line});
    }
  }
  console.print_table(rows);
  console.print("\nnot found: " + join(absent, ", "));
  console.print(site.ports.empty() ? "ports: none" : "ports:");
  rows.clear();
  for (const auto& port : site.ports) {
    rows.push_back({fmt::format("{}:{}", port.device, port.number), port.driver, port.link_layer, port.state, port.rate,
                    port.fabric.empty() ? "not a fabric" : port.fabric});
  }
  console.print_table(rows, "  ");
}

} // namespace

Action define_detect(CLI::App& verb) {
  verb.description("Show what this site has, with evidence");
  verb.footer("Example:\n  ompiup detect --sysroot /srv/images/compute");
  auto sysroot = std::make_shared<std::string>();
  verb.add_option("--sysroot", *sysroot, "look at this image of the compute nodes instead")->type_name("DIR");
  return [sysroot](const Invocation& call) {
    const auto& context = call.context;
    const auto& site = context.sites.view(deploy::Request().profile(context, std::nullopt), *sysroot).site;
    call.console.print_json(site_json(site));
    print_site(call.console, site);
    context.report(site.findings);
    return 0;
  };
}

} // namespace ompiup::cli
