#include "os/parallel.hpp"
#include "site/probes.hpp"

namespace ompiup::site {
namespace {

using recipe::Trait;

struct Scheduler {
  std::string name;
  Trait trait;
  Strings command;
  Strings directories;
  Pattern version;
  std::string variable; // set wherever it is in use
  fs::path file;
};

// PBS, Grid Engine and Slurm's wrappers all ship a `qstat`, so only its answer tells which this is.
Site probe_scheduler(const Sysroot& machine, const Scheduler& scheduler) {
  Site site;
  auto& detected = site.features[scheduler.name];
  if (const auto value = machine.environment().get(scheduler.variable); !value.empty()) {
    detected.evidence.push_back(fmt::format("{} is {}", scheduler.variable, value));
  }
  if (!scheduler.file.empty() && machine.exists(scheduler.file)) {
    detected.evidence.push_back(scheduler.file.string());
  }
  if (const auto program = machine.find_program(scheduler.command.front(), scheduler.directories)) {
    const auto outcome = machine.run(*program, {scheduler.command.begin() + 1, scheduler.command.end()});
    const auto command = join(scheduler.command, " ");
    detected.version = scheduler.version.capture(outcome.text());
    if (!detected.version.empty()) {
      detected.evidence.push_back(fmt::format("{}: {}", command, first_line(outcome.text())));
    } else if (!detected.evidence.empty() || outcome.end == os::Outcome::End::timed_out) {
      site.findings.push_back(probe_warning(command, outcome, "the scheduler's version is unknown"));
    }
  }
  detected.found = !detected.evidence.empty();
  if (detected.found) {
    site.traits = {scheduler.trait, Trait::cluster};
  }
  return site;
}

} // namespace

Site probe_schedulers(const Probe& probe) {
  const std::vector<Scheduler> schedulers{
      {"pbs",
       Trait::pbs,
       {"qstat", "--version"},
       {"/opt/pbs/bin"},
       Pattern(R"(^(?:pbs_version = |Version: )(\S+))"),
       "PBS_JOBID",
       "/etc/pbs.conf"},
      {"lsf", Trait::lsf, {"lsid"}, {}, Pattern(R"(LSF \D*(\d[\d.]*))"), "LSF_ENVDIR", {}},
      {"sge",
       Trait::sge,
       {"qstat", "-help"},
       {"/opt/sge/bin/*"},
       Pattern(R"(^(?:SGE|GE|OGS/GE|UGE|AGE) (\d\S*))"),
       "SGE_ROOT",
       {}}};
  std::vector<std::future<Site>> parts;
  parts.reserve(schedulers.size());
  for (const auto& scheduler : schedulers) {
    parts.push_back(os::start_task(probe_scheduler, std::cref(probe.machine), std::cref(scheduler)));
  }
  Site site;
  for (auto& part : parts) {
    site.merge(part.get());
  }
  return site;
}

} // namespace ompiup::site
