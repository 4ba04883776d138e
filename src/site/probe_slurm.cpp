#include "os/elf.hpp"
#include "os/parallel.hpp"
#include "site/probes.hpp"

#include <cstring>

namespace ompiup::site {
namespace {

using recipe::Trait;

std::optional<fs::path> find_slurm_program(const Sysroot& machine, const std::string& name) {
  return machine.find_program(
      name, {"/opt/slurm/bin", "/opt/slurm/current/bin", "/cm/shared/apps/slurm/current/bin", "/usr/local/slurm/bin"});
}

std::optional<fs::path> find_any_slurm_program(const Sysroot& machine) {
  for (const char* name : {"sinfo", "srun", "sbatch", "scontrol"}) {
    if (auto program = find_slurm_program(machine, name)) {
      return program;
    }
  }
  return std::nullopt;
}

std::optional<std::string> read_slurm_conf(const Sysroot& machine) {
  auto files = machine.environment().paths("SLURM_CONF");
  append(files, {"/etc/slurm/slurm.conf", "/etc/slurm-llnl/slurm.conf", "/run/slurm/conf/slurm.conf",
                 "/opt/slurm/etc/slurm.conf"});
  for (const auto& file : files) {
    if (auto text = machine.read(file)) {
      return text;
    }
  }
  return std::nullopt;
}

// Reads all three layouts of `srun --mpi=list`.
Strings listed_plugins(const std::string& text) {
  static const Pattern k_single(R"(^(?:srun: )?[ \t]*(?:mpi/)?(\w+)[ \t\r]*$)");
  static const Pattern k_versions(R"(versions available: *(\S+))");
  if (!has_text(text, "types are")) {
    return {};
  }
  auto plugins = k_single.capture_all(text);
  append(plugins, split(k_versions.capture(text), ","));
  return plugins;
}

void add_plugins(Site& site, const Sysroot& machine, const os::Outcome& listing) {
  auto& evidence = site.features["slurm"].evidence;
  site.slurm_plugins = listed_plugins(listing.text());
  if (!site.slurm_plugins.empty()) {
    evidence.push_back("srun --mpi=list: " + join(site.slurm_plugins, ", "));
  } else {
    for (const auto& file : slurm_plugin_files(machine)) {
      append_unique(site.slurm_plugins, file.stem().string().substr(std::string_view("mpi_").size()));
    }
    if (!site.slurm_plugins.empty()) {
      evidence.push_back("plug-in files: " + join(site.slurm_plugins, ", "));
    }
  }
  std::ranges::sort(site.slurm_plugins);
  for (const auto& plugin : site.slurm_plugins) {
    site.traits.insert(Trait::slurm_plugins_known);
    if (plugin.starts_with("pmix") || plugin == "pmi2") {
      site.traits.insert(plugin == "pmi2" ? Trait::slurm_pmi2 : Trait::slurm_pmix);
    }
  }
}

// With no configuration even `sinfo -V` fails, but each plug-in declares the version that it was built for.
std::string version_of_plugins(const Sysroot& machine) {
  const auto files = slurm_plugin_files(machine);
  if (files.empty()) {
    return "";
  }
  const auto bytes = os::read_symbol_data(machine.on_host(files.front()), "plugin_version");
  std::uint32_t number = 0;
  if (!bytes || bytes->size() != sizeof number) {
    return "";
  }
  std::memcpy(&number, bytes->data(), sizeof number);
  return fmt::format("{}.{:02}.{}", number >> 16U, (number >> 8U) & 0xffU, number & 0xffU);
}

void add_default_pmi(Site& site, const std::string& configuration) {
  static const Pattern k_default(R"((?i)^ *MpiDefault *= *(\w+))");
  if (const auto type = k_default.capture(configuration); !type.empty()) {
    site.features["slurm"].evidence.push_back("MpiDefault = " + type);
    if (type.starts_with("pmix") || type == "pmi2") {
      site.traits.insert(type == "pmi2" ? Trait::slurm_default_pmi2 : Trait::slurm_default_pmix);
    }
  }
}

void add_node_names(Site& site, const std::string& nodes) {
  static const Pattern k_field(R"(\b((?:NodeName|NodeHostName)=[^\s.]+))");
  std::string label;
  for (const auto& field : k_field.capture_all(nodes)) {
    const auto value = field.substr(field.find('=') + 1);
    if (field.starts_with("NodeName")) {
      label = value;
    } else if (value != label) {
      site.traits.insert(Trait::node_names_differ);
      site.features["slurm"].evidence.push_back(fmt::format("node {} is the host {}", label, value));
      return;
    }
  }
}

} // namespace

Paths slurm_plugin_files(const Sysroot& machine) {
  Paths files;
  if (const auto program = find_any_slurm_program(machine)) {
    const auto prefix = machine.resolve(*program).parent_path().parent_path();
    for (const char* directory : {"lib*/slurm*", "lib/*/slurm*"}) {
      append(files, machine.glob((prefix / directory / "mpi_*.so").string()));
    }
  }
  return files;
}

Site probe_slurm(const Probe& probe) {
  static const Pattern k_version(R"(^slurm\S* (\d[\w.-]*))");
  const auto& machine = probe.machine;
  Site site{.features = {{"slurm", {}}}};
  const auto program = find_any_slurm_program(machine);
  if (!program) {
    return site;
  }
  const auto ask = [&machine](const std::string& name, const Strings& arguments) {
    return os::start_task([&machine, name, arguments] {
      const auto found = find_slurm_program(machine, name);
      return found ? machine.run(*found, arguments) : os::Outcome{.code = ENOENT};
    });
  };
  const auto name = program->filename().string();
  std::array running{ask(name, {"-V"}), ask("srun", {"--mpi=list"}), ask("scontrol", {"show", "config"}),
                     ask("scontrol", {"show", "node"})};
  const auto version = running[0].get();
  const auto listing = running[1].get();
  const auto configuration = running[2].get();
  const auto nodes = running[3].get();
  const auto file = read_slurm_conf(machine);

  site.features["slurm"] = {.found = true,
                            .version = k_version.capture(version.out),
                            .prefix = machine.resolve(*program).parent_path().parent_path(),
                            .evidence = {program->string()}};
  site.traits.insert(Trait::slurm);
  if (file || version.ok()) {
    site.traits.insert(Trait::cluster);
  }
  add_plugins(site, machine, listing);
  add_default_pmi(site, configuration.ok() ? configuration.out : file.value_or(""));
  add_node_names(site, nodes.out);

  // One warning is enough: when one command fails, the rest mostly fail for the same cause.
  if (site.features["slurm"].version.empty()) {
    site.features["slurm"].version = version_of_plugins(machine);
    if (!file && has_text(version.err, "Could not establish a configuration source")) {
      site.features["slurm"].evidence.emplace_back("installed, not configured");
    } else {
      site.findings.push_back(probe_warning(name + " -V", version, "Slurm is known only by its files"));
    }
  } else if (listed_plugins(listing.text()).empty()) {
    site.findings.push_back(probe_warning("srun --mpi=list", listing, "only Slurm's files tell which PMI it offers"));
  } else if (!configuration.ok() && configuration.end != os::Outcome::End::not_started) {
    site.findings.push_back(
        probe_warning("scontrol show config", configuration, "only slurm.conf can tell Slurm's default PMI"));
  } else if (nodes.end == os::Outcome::End::timed_out) {
    site.findings.push_back(probe_warning("scontrol show node", nodes, "node names were not compared with host names"));
  }
  return site;
}

} // namespace ompiup::site
