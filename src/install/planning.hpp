#pragma once

#include "cache/fingerprint.hpp"
#include "install/request.hpp"
#include "plan/plan.hpp"
#include "site/site.hpp"

namespace ompiup::install {

struct PlannedLibrary {
  WantedLibrary wanted;
  plan::Plan plan;
  Strings plugins; // that the plan counts on
};

// What an exported archive says of its tree.
struct Imported {
  fs::path archive;
  plan::Plan plan;
  Strings processor_features;
};

// A plan with all that went into it.
struct PlannedInstall {
  profile::BuildFlags flags; // as the record will hold them
  fs::path asked_prefix;     // empty without --prefix
  profile::Profile profile;
  site::Site site;
  plan::Plan plan;
  recipe::BuildNeeds needs;
  std::vector<PlannedLibrary> libraries;
  os::Environment environment; // for the build and the checks
  Paths linked_files;
  std::optional<Diagnostic> source_problem;
  std::optional<Imported> imported;       // it then has no site, and nothing is compiled
  std::string library;                    // the recipe's name, if this builds a library and not Open MPI
  std::optional<cache::Fingerprint> host; // if planning had to work it out
  bool needs_autogen = false;
  bool is_for_image = false; // `environment` is then that of an image, in which no build runs

  Strings tools() const;
  // Of the host as it is now. It takes about a second.
  std::optional<cache::Fingerprint> take_fingerprint(const recipe::Recipes& recipes) const;
};

// A plan needs the exact version. A local archive, or an install of the same source, can tell it without a download.
source::Resolved with_known_version(const Context& context, const Request& request, source::Resolved resolved);

// Where that name is or will be. It gives the profile the spelling of the module directory that the name already has.
fs::path prefix_of(const std::string& name, const fs::path& asked_prefix, profile::Profile& profile);

// Probes the site and plans. It fetches nothing and changes nothing.
PlannedInstall plan_install(const Context& context, const source::Resolved& resolved, Request request,
                            const fs::path& sysroot = {});

} // namespace ompiup::install
