#include "site/detect.hpp"

#include "base/error.hpp"
#include "os/files.hpp"
#include "os/parallel.hpp"
#include "site/probes.hpp"

namespace ompiup::site {

Finding probe_warning(const std::string& command, const os::Outcome& outcome, const std::string& consequence) {
  Finding finding{.id = outcome.end == os::Outcome::End::timed_out ? "probe-timeout" : "probe-failed",
                  .cause = fmt::format("`{}` {}, so {}", command,
                                       outcome.ok() ? "gave unexpected output" : outcome.describe(), consequence),
                  .fix = "run it by hand to see why, or state the facts in the profile"};
  if (const auto said = lines(outcome.text()); !said.empty()) {
    finding.evidence.push_back(Pattern(R"([^ -~])").replace(said.back().substr(0, 200), "?"));
  }
  return finding;
}

Site detect(const recipe::Recipes& recipes, const profile::Profile& profile, const os::Environment& environment,
            const fs::path& sysroot, Scope scope) {
  if (!sysroot.empty() && !os::is_dir(sysroot)) {
    throw Error(ExitCode::usage, "bad-sysroot", fmt::format("the sysroot `{}` is not a directory", sysroot),
                "check the path");
  }
  const Sysroot machine(sysroot, environment);
  const Probe probe{.machine = machine, .recipes = recipes, .profile = profile};
  std::vector<std::future<Site>> parts;
  for (const auto& [part, kind] : {std::pair{&probe_ports, Scope::hardware},
                                   {probe_vendor_stack, Scope::hardware},
                                   {probe_slurm, Scope::software},
                                   {probe_schedulers, Scope::software},
                                   {probe_kernel, Scope::hardware},
                                   {probe_interfaces, Scope::hardware},
                                   {probe_module_system, Scope::software},
                                   {probe_compilers, Scope::software}}) {
    if (scope == Scope::all || scope == kind || (scope == Scope::compilers && part == probe_compilers)) {
      parts.push_back(os::start_task(part, probe));
    }
  }
  for (const auto& feature : recipes.features) {
    if (feature.find && (scope == Scope::software || scope == Scope::all)) {
      parts.push_back(os::start_task(probe_library, probe, std::cref(feature)));
    }
  }
  Site site;
  for (auto& part : parts) {
    site.merge(part.get());
  }
  return site;
}

} // namespace ompiup::site
