#pragma once

#include "install/context.hpp"
#include "profile/install_entry.hpp"
#include "source/source.hpp"

namespace ompiup::install {

// One install that is asked for, on the command line or by the profile.
struct Request {
  profile::Spec spec;
  profile::BuildFlags flags;
  std::optional<profile::InstallEntry> entry;
  profile::Pins pins;
  bool wants_new_build = false; // so it does not matter what the live generation was built with
  bool is_trial = false;        // it gets no checks and no module, and leaves no earlier generation

  // With its toolchain, its entry, its flags and the overrides of `release`.
  profile::Profile profile(const Context& context, const std::optional<Version>& release) const;
  // The spec, with whatever makes it another source than the same spec's elsewhere in the profile.
  std::string pin_key(const Context& context) const;
  source::Source source(const Context& context) const;
  std::string install_name(const source::Resolved& resolved, const profile::Profile& profile) const;
  // Empty without --prefix.
  fs::path prefix() const { return flags.prefix.empty() ? fs::path() : normal_path(flags.prefix); }
};

// A library that a request wants built.
struct WantedLibrary {
  const recipe::LibraryRecipe& recipe;
  std::string spec; // as a lock has it
  Version version;
  std::string origin; // what asks for it

  source::Source source(const Context& context, const profile::Profile& profile) const;
};

// Each comes after those that it uses. With no `site`, this host is probed if the choice depends on it.
std::vector<WantedLibrary> wanted_libraries(const Context& context, const profile::Profile& profile,
                                            const Version& release, const profile::Pins& pins,
                                            const site::Site* site = nullptr);

} // namespace ompiup::install
