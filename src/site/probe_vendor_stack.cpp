#include "site/probes.hpp"

namespace ompiup::site {
namespace {

void ask_ofed_info(Site& site, const Sysroot& machine) {
  static const Pattern k_vendor(R"((?:MLNX_OFED_LINUX|OFED-internal|MLNX_EN)-(\d[\w.-]*))");
  static const Pattern k_community(R"(^OFED-\d)");
  const auto program = machine.find_program("ofed_info");
  if (!program) {
    return;
  }
  auto& mofed = site.features["mofed"];
  const auto outcome = machine.run(*program, {"-s"});
  mofed.version = k_vendor.capture(outcome.out);
  mofed.found = !mofed.version.empty();
  if (mofed.found || k_community.found_in(outcome.out)) {
    mofed.evidence.push_back("ofed_info -s: " + first_line(outcome.out));
  } else {
    site.findings.push_back(probe_warning("ofed_info -s", outcome, "MOFED's version is unknown"));
  }
}

// DOCA need not have ofed_info, but its packages have "mlnx" in their versions.
void ask_packages(Site& site, const Sysroot& machine) {
  static const Pattern k_vendor_package(R"(^(.*(?:\dmlnx|doca-networking\W+\d).*)$)");
  auto& mofed = site.features["mofed"];
  const auto note = [&](const std::string& source, const std::string& text) {
    if (const auto line = k_vendor_package.capture(text); !line.empty() && !mofed.found) {
      mofed.found = true;
      mofed.evidence.push_back(fmt::format("{}: {}", source, line.substr(0, 120)));
    }
  };
  if (mofed.found) {
    return;
  }
  if (const auto program = machine.find_program("ofed_rpm_info")) {
    const auto outcome = machine.run(*program, {});
    note("ofed_rpm_info", outcome.out);
    if (!outcome.ok()) {
      site.findings.push_back(probe_warning("ofed_rpm_info", outcome, "MOFED may have been missed"));
    }
  }
  // These fail for any name that is not installed, so only a time-out is worth a word.
  for (Strings query : {Strings{"rpm", "-q"}, Strings{"dpkg-query", "-W"}}) {
    if (mofed.found) {
      return;
    }
    // Debian's rpm knows no package, and makes an empty database in the home of whoever asks.
    if (query.front() == "rpm" && machine.exists("/etc/debian_version")) {
      continue;
    }
    if (const auto program = machine.find_program(query.front())) {
      const auto outcome = machine.run(*program, {query.back(), "rdma-core", "doca-networking"});
      note(join(query, " "), outcome.out);
      if (outcome.end == os::Outcome::End::timed_out) {
        site.findings.push_back(probe_warning(join(query, " "), outcome, "MOFED may have been missed"));
      }
    }
  }
}

Detected find_hpcx(const Sysroot& machine) {
  Detected hpcx;
  for (const char* variable : {"HPCX_DIR", "HPCX_HOME", "HPCX_UCX_DIR"}) {
    if (const auto paths = machine.environment().paths(variable); !paths.empty() && !hpcx.found) {
      const auto& path = paths.front();
      hpcx = {.found = true, .prefix = has_text(variable, "UCX") ? path.parent_path() : path};
      hpcx.evidence.push_back(fmt::format("it is loaded: {} is {}", variable, path));
    }
  }
  if (const auto trees = machine.glob("/opt/hpcx*"); !hpcx.found && !trees.empty()) {
    hpcx = {.found = true, .prefix = trees.front(), .evidence = {"it is installed, but not loaded"}};
  }
  hpcx.version = Pattern(R"(hpcx-v(\d[\d.]*\d))").capture(machine.resolve(hpcx.prefix).string());
  return hpcx;
}

} // namespace

Site probe_vendor_stack(const Probe& probe) {
  Site site;
  ask_ofed_info(site, probe.machine);
  ask_packages(site, probe.machine);
  const bool is_vendor = site.features["mofed"].found;
  if (is_vendor) {
    site.traits.insert(recipe::Trait::mofed);
  }
  auto& inbox = site.features["rdma-core"];
  for (const char* pattern : {"/usr/lib*/libibverbs.so.1", "/usr/lib/*/libibverbs.so.1"}) {
    if (const auto files = probe.machine.glob(pattern); !files.empty() && !is_vendor) {
      inbox = {.found = true, .prefix = "/usr", .evidence = {fmt::format("the distribution's {}", files.front())}};
    }
  }
  site.features["hpcx"] = find_hpcx(probe.machine);
  return site;
}

} // namespace ompiup::site
