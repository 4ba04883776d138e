#include "site/partition.hpp"

#include "os/host.hpp"
#include "os/tree.hpp"
#include "site/detect.hpp"
#include "slurm/allocation.hpp"

namespace ompiup::site {

// Both ends are the same program, so this is no stored format.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Detected, found, version, prefix, evidence, has_build_files)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Port, device, driver, number, link_layer, node_type, state, rate, active,
                                   is_software, fabric, reason)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Site, features, ports, fabric_software, traits, slurm_plugins, local_bridges,
                                   memlock, findings)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(NodeReport, host, hardware, software)

namespace {

std::map<std::string, std::string> comparable_facts(const Site& site) {
  std::map<std::string, std::string> facts{{"memlock", site.memlock}};
  for (const auto& [name, detected] : site.features) {
    if (detected.found) {
      facts[name] = trim(fmt::format("{} {}", detected.version.empty() ? "yes" : detected.version,
                                     detected.prefix.empty() ? "" : "in " + detected.prefix.string()));
    }
  }
  for (const auto& port : site.ports) {
    facts["port " + port.name()] = fmt::format("{} {}", port.link_layer, port.state);
  }
  return facts;
}

} // namespace

Site NodeReport::whole() const {
  auto site = hardware;
  site.merge(software);
  return site;
}

NodeReport probe_partition(const profile::Profile& profile, const os::Environment& environment, Progress& progress) {
  Json question{{"compilers", {profile.compiler.cc, profile.compiler.cxx, profile.compiler.fc}},
                {"places", Json::object()}};
  for (const auto& [name, request] : profile.features) {
    question["places"][name] = Json::array({request.prefix, request.libdir});
  }
  // The nodes may not mount the directory that this program is in.
  const os::TemporaryDirectory shared(profile.shared_directory(), "probe-");
  os::copy_entry(os::own_program(), shared.path() / "ompiup");
  auto settings = profile.slurm;
  settings.partition_is_required = !settings.partition.empty();
  const slurm::Allocation allocation(settings, environment, 1, 1, progress);
  os::Command command{.arguments = {"srun", "--nodes=1", "--ntasks=1", "--mpi=none",
                                    (shared.path() / "ompiup").string(), "--profile=auto", "--json", "probe-node",
                                    question.dump()},
                      .environment = slurm::command_environment(environment),
                      .directory = "/",
                      .timeout = std::chrono::seconds(300)};
  command.environment.set(allocation.variables());
  const auto outcome = os::capture(command);
  const auto answer =
      Json::parse(outcome.out.substr(std::min(outcome.out.find('{'), outcome.out.size())), nullptr, false);
  if (!outcome.ok() || answer.is_discarded()) {
    throw Error(
        {.id = "probe-failed",
         .message = "ompiup did not run on the compute node: srun " + outcome.describe(),
         .hint = "the node must mount `slurm.dir`, by default the cache, and have the libraries of ompiup itself",
         .details = lines(outcome.err.substr(0, 2000))});
  }
  return answer.get<NodeReport>();
}

Json answer_probe(const Json& question, const recipe::Recipes& recipes, const os::Environment& environment) {
  const auto& compilers = question.at("compilers");
  profile::Profile profile{.compiler = {.cc = compilers.at(0), .cxx = compilers.at(1), .fc = compilers.at(2)}};
  for (const auto& [name, place] : question.at("places").items()) {
    profile.features[name] = {.prefix = place.at(0).get<std::string>(), .libdir = place.at(1).get<std::string>()};
  }
  return NodeReport{.host = os::host_name(),
                    .hardware = detect(recipes, profile, environment, {}, Scope::hardware),
                    .software = detect(recipes, profile, environment, {}, Scope::software)};
}

std::vector<Difference> site_differences(const Site& here, const Site& there) {
  auto ours = comparable_facts(here);
  auto theirs = comparable_facts(there);
  auto all = ours;
  all.insert(theirs.begin(), theirs.end());
  std::vector<Difference> differences;
  for (const auto& [subject, fact] : all) {
    if (ours[subject] != theirs[subject]) {
      differences.push_back({subject, ours[subject].empty() ? "none" : ours[subject],
                             theirs[subject].empty() ? "none" : theirs[subject]});
    }
  }
  return differences;
}

} // namespace ompiup::site
