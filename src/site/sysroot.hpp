#pragma once

#include "os/process.hpp"

namespace ompiup::site {

// The machine that is probed: this host, or an image of another. Every path is as that machine sees it.
class Sysroot {
public:
  Sysroot(const fs::path& root, os::Environment environment);

  bool is_host() const { return m_root == "/"; }
  const os::Environment& environment() const { return m_environment; }

  // Links, absolute ones too, are followed within the image.
  fs::path resolve(const fs::path& path) const;
  fs::path on_host(const fs::path& path) const;

  bool exists(const fs::path& path) const;
  std::optional<std::string> read(const fs::path& file) const;
  std::string line(const fs::path& file) const; // "" if it cannot be read
  std::string link_name(const fs::path& link) const;
  Paths list(const fs::path& directory) const;
  // Highest version first.
  Paths glob(const std::string& pattern) const;

  // Looks along PATH, then in the system's directories, then in those that match `patterns`.
  std::optional<fs::path> find_program(const std::string& name, const Strings& patterns = {}) const;
  // With a time-out, and a limit on the output kept.
  os::Outcome run(const fs::path& program, const Strings& arguments) const;

private:
  fs::path m_root;
  os::Environment m_environment;
};

} // namespace ompiup::site
