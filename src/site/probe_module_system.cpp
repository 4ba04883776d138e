#include "site/probes.hpp"

namespace ompiup::site {
namespace {

// `module` is a shell function, so its variables and start-up files are all that a program can see.
Detected find_module_system(const Sysroot& machine, const Strings& variables, const Strings& version_variables,
                            const Strings& start_up_files) {
  Detected detected;
  for (const auto& variable : variables) {
    if (const auto value = machine.environment().get(variable); !value.empty()) {
      detected.evidence.push_back(fmt::format("{} is {}", variable, value));
    }
  }
  for (const auto& variable : version_variables) {
    if (detected.version.empty()) {
      detected.version = machine.environment().get(variable);
    }
  }
  for (const auto& file : start_up_files) {
    if (detected.evidence.empty() && machine.exists(file)) {
      detected.evidence.push_back(file + ", not loaded in this shell");
    }
  }
  detected.found = !detected.evidence.empty();
  return detected;
}

} // namespace

Site probe_module_system(const Probe& probe) {
  return {.features = {
              {"lmod", find_module_system(probe.machine, {"LMOD_CMD", "LMOD_VERSION"}, {"LMOD_VERSION"},
                                          {"/usr/share/lmod/lmod/init/bash", "/opt/ohpc/admin/lmod/lmod/init/bash"})},
              {"environment-modules",
               find_module_system(probe.machine, {"MODULES_CMD", "MODULE_VERSION"}, {"MODULE_VERSION"},
                                  {"/usr/share/Modules/init/bash", "/usr/share/modules/init/bash"})}}};
}

} // namespace ompiup::site
