#pragma once

#include "install/request.hpp"

namespace ompiup::sync {

// One install that the profile lists.
struct ListedInstall {
  install::Request request;
  std::string origin; // FILE:LINE
  std::string name;   // its spec's text, if that could not be resolved
  bool selected = true;
  std::optional<source::Resolved> resolved;
  std::optional<Diagnostic> failure;

  // Runs one step for it, unless one has failed. A mistake in the profile is thrown, and any other failure kept.
  // Either gets the entry's line.
  void attempt(const std::function<void()>& step);
};

struct LockOptions {
  bool update = false;
  bool locked = false;
};

// The profile's `installs`, resolved by the lock beside it.
class InstallList {
public:
  // `names` select members, by name or by spec; none selects all. It downloads no archive and changes nothing.
  InstallList(const install::Context& context, const Strings& names, LockOptions options);

  std::vector<ListedInstall>& installs() { return m_installs; }

  // Fetches what the selected members need and the lock lacks, and writes the lock. False if nothing was lacking.
  bool pin();
  // Into the lock of a mirror, which may serve other profiles too.
  void copy_pins(const fs::path& directory) const;

private:
  void resolve(ListedInstall& listed) const;
  void select(const Strings& names);
  void pin(ListedInstall& listed);
  Strings specs_of(const ListedInstall& listed) const;
  profile::Pins used_pins() const;
  void require_pins() const;
  void write_lock() const;

  const install::Context& m_context;
  LockOptions m_options;
  fs::path m_profile_file;
  fs::path m_lock_file;
  profile::Pins m_pins;
  profile::Pins m_fresh; // made by this run
  std::vector<ListedInstall> m_installs;
};

} // namespace ompiup::sync
