#include "site/site.hpp"

namespace ompiup::site {

std::string Compiler::command() const { return trim(path.string() + " " + join(arguments, " ")); }

const Detected& Site::feature(const std::string& name) const {
  static const Detected k_absent;
  const auto found = features.find(name);
  return found == features.end() ? k_absent : found->second;
}

const Port* Site::find_port(const std::string& fabric, bool active) const {
  const auto port =
      std::ranges::find_if(ports, [&](const Port& each) { return each.fabric == fabric && each.active == active; });
  return port == ports.end() ? nullptr : &*port;
}

void Site::merge(const Site& other) {
  for (const auto& [name, added] : other.features) {
    auto& detected = features[name];
    detected.found = detected.found || added.found;
    if (detected.version.empty()) {
      detected.version = added.version;
    }
    if (detected.prefix.empty()) {
      detected.prefix = added.prefix;
    }
    detected.has_build_files = detected.has_build_files || added.has_build_files;
    append(detected.evidence, added.evidence);
    append(detected.copies, added.copies);
  }
  append(ports, other.ports);
  fabric_software.insert(other.fabric_software.begin(), other.fabric_software.end());
  traits.insert(other.traits.begin(), other.traits.end());
  append(slurm_plugins, other.slurm_plugins);
  append(local_bridges, other.local_bridges);
  memlock += other.memlock;
  if (!cc) {
    cc = other.cc;
  }
  if (!cxx) {
    cxx = other.cxx;
  }
  if (!fc) {
    fc = other.fc;
  }
  append(findings, other.findings);
}

std::string Site::summary(const recipe::Recipes& recipes) const {
  Strings parts;
  const auto mention = [&](const std::string& name, const std::string& title) {
    if (feature(name).found) {
      parts.push_back(trim(title + " " + feature(name).version));
    }
  };
  mention("mofed", "MOFED");
  for (const char* name : {"ucx", "ofi", "pbs", "lsf", "sge", "slurm"}) {
    mention(name, recipes.feature(name).title);
  }
  const auto versioned = std::ranges::find_if(slurm_plugins.rbegin(), slurm_plugins.rend(),
                                              [](const auto& plugin) { return plugin.starts_with("pmix_v"); });
  if (versioned != slurm_plugins.rend()) {
    parts.back() += fmt::format(" ({})", *versioned);
  }
  Strings active;
  for (const auto& port : ports) {
    if (const auto* fabric = find_named(recipes.fabrics, port.fabric); fabric != nullptr && port.active) {
      append_unique(active, port.title(*fabric));
    }
  }
  parts.push_back(active.empty() ? "no active fabric port" : join(active, " and ") + " up");
  return join(parts, ", ");
}

} // namespace ompiup::site
