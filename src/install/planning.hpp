#pragma once

#include "install/request.hpp"
#include "plan/plan.hpp"
#include "site/site.hpp"

namespace ompiup::install {

struct PlannedLibrary {
  WantedLibrary wanted;
  plan::Plan plan;
  Strings plugins; // that the plan counts on
};

// A plan with all that went into it.
struct PlannedInstall {
  profile::Profile profile;
  site::Site site;
  plan::Plan plan;
  recipe::BuildNeeds needs;
  std::vector<PlannedLibrary> libraries;
  os::Environment environment; // for the build and the checks
};

// A plan needs the exact version, which an install of the same source can tell without a download.
source::Resolved with_known_version(const Context& context, const Request& request, source::Resolved resolved);

// Probes the site and plans. It fetches nothing and changes nothing.
PlannedInstall plan_install(const Context& context, const source::Resolved& resolved, const Request& request,
                            const fs::path& sysroot = {});

// For `plan`: adds what would stop an install on this host as error findings.
void add_host_blockers(const Context& context, PlannedInstall& planned, const source::Resolved& resolved,
                       const Request& request);

void throw_first_blocker(const Findings& findings);

} // namespace ompiup::install
