#include "os/files.hpp"
#include "site/probes.hpp"

#include <sys/uio.h>

namespace ompiup::site {
namespace {

using recipe::Trait;

void add_devices(Site& site, const Sysroot& machine) {
  struct Sign {
    const char* feature;
    const char* path;
    Trait trait;
  };
  for (const auto& sign :
       {Sign{"cuda", "/proc/driver/nvidia/version", Trait::nvidia_driver}, Sign{"rocm", "/dev/kfd", Trait::amd_gpu},
        Sign{"knem", "/dev/knem", Trait::knem_device}, Sign{"xpmem", "/dev/xpmem", Trait::xpmem_device}}) {
    if (machine.exists(sign.path)) {
      site.traits.insert(sign.trait);
      site.features[sign.feature] = {.found = true, .evidence = {fmt::format("the driver is loaded: {}", sign.path)}};
    }
  }
}

// Whether the compiler finds this header with no flag.
bool has_header(const Sysroot& machine, const fs::path& header) {
  Paths directories{"/usr/include", "/usr/local/include"};
  append(directories, machine.environment().paths("CPATH"));
  append(directories, machine.environment().paths("C_INCLUDE_PATH"));
  return std::ranges::any_of(directories, [&](const fs::path& each) { return machine.exists(each / header); });
}

void add_headers(Site& site, const Sysroot& machine) {
  if (has_header(machine, "level_zero/ze_api.h")) {
    site.traits.insert(Trait::level_zero);
  }
  // A host with no headers at all is not where the build will run.
  if (has_header(machine, "stdio.h") && !has_header(machine, "zlib.h")) {
    site.traits.insert(Trait::no_zlib);
  }
}

void add_platform(Site& site, const Sysroot& machine) {
  if (has_text(machine.read("/proc/cpuinfo").value_or(""), "CPU implementer")) {
    site.traits.insert(Trait::arm);
  }
  if (machine.exists("/sys/fs/cgroup/cgroup.controllers")) {
    site.traits.insert(Trait::cgroup_v2);
  }
}

void add_mounts(Site& site, const Sysroot& machine) {
  for (const auto& line : lines(machine.read("/proc/mounts").value_or(""))) {
    const auto fields = words(line);
    if (fields.size() > 2 && (fields[2] == "lustre" || fields[2] == "gpfs")) {
      site.traits.insert(fields[2] == "lustre" ? Trait::lustre_mount : Trait::gpfs_mount);
      site.features[fields[2]].found = true;
      site.features[fields[2]].evidence.push_back("mounted at " + replace_all(fields[1], "\\040", " "));
    }
  }
}

// A container's system-call filter refuses even a read of our own memory.
bool can_read_process_memory() {
  char from = 1;
  char to = 0;
  const iovec local{&to, 1};
  const iovec remote{&from, 1};
  return process_vm_readv(getpid(), &local, 1, &remote, 1, 0) == 1;
}

void add_cma(Site& site, const Sysroot& machine) {
  const auto scope = parse_integer(machine.line("/proc/sys/kernel/yama/ptrace_scope"));
  const bool filtered = machine.is_host() && !can_read_process_memory();
  auto& cma = site.features["cma"];
  cma.found = !filtered && scope.value_or(0) <= 1;
  if (filtered) {
    cma.evidence = {"process_vm_readv is refused"};
  } else if (scope) {
    cma.evidence = {fmt::format("ptrace_scope is {}", *scope)};
  } else {
    cma.evidence = {"ptrace is not restricted"};
  }
  if (!cma.found) {
    site.traits.insert(Trait::cma_denied);
  }
}

void add_memlock(Site& site, const Sysroot& machine) {
  static const Pattern k_limit(R"(^Max locked memory +(\S+))");
  // An image has no processes, and Slurm hands this shell's limit on to jobs anyway.
  const auto limits = machine.read("/proc/self/limits").value_or(os::try_read("/proc/self/limits").value_or(""));
  const auto bytes = parse_integer(k_limit.capture(limits));
  site.memlock = bytes ? fmt::format("{} KiB", *bytes / 1024) : k_limit.capture(limits);
  site.features["memlock"] = {.found = site.memlock == "unlimited", .evidence = {"locked memory: " + site.memlock}};
  if (bytes) {
    site.traits.insert(Trait::memlock_low);
  }
}

} // namespace

Site probe_kernel(const Probe& probe) {
  Site site;
  add_devices(site, probe.machine);
  add_headers(site, probe.machine);
  add_platform(site, probe.machine);
  add_mounts(site, probe.machine);
  add_cma(site, probe.machine);
  add_memlock(site, probe.machine);
  // Not confstr, which in the static program would speak of the C library that is linked in.
  const auto answer = os::ask({"getconf", "GNU_LIBC_VERSION"}, probe.machine.environment(), std::chrono::seconds(4));
  if (const auto version = Pattern(R"(^glibc (\S+))").capture(answer.out); !version.empty()) {
    site.features["glibc"] = {.found = true, .version = version, .evidence = {"this host's"}};
  }
  return site;
}

} // namespace ompiup::site
