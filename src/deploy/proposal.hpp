#pragma once

#include "config/build_flags.hpp"
#include "deploy/context.hpp"
#include "plan/plan.hpp"
#include "site/site.hpp"
#include "source/source.hpp"

namespace ompiup::deploy {

// A plan with all that went into it.
struct Proposal {
  config::Profile profile;
  site::Site site;
  plan::Plan plan;
  os::Environment environment; // for the build and the checks
};

// Empty without --prefix.
fs::path asked_prefix(const config::BuildFlags& flags);
std::string install_name(const source::Resolved& resolved, const config::BuildFlags& flags, bool debug);

// Probes the site and plans. It fetches nothing and changes nothing.
Proposal propose(const Context& context, const source::Resolved& resolved, const config::BuildFlags& flags,
                 const fs::path& sysroot = {});

// For `plan`: adds what would stop an install on this host as error findings.
void add_host_blockers(const Context& context, Proposal& proposal, const source::Resolved& resolved,
                       const config::BuildFlags& flags);

} // namespace ompiup::deploy
