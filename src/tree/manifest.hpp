#pragma once

#include "base/path.hpp"

#include <cstdint>
#include <map>
#include <optional>
#include <string>

namespace ompiup::tree {

// The directory in each of our trees that holds its record, manifest, logs and module files.
inline const fs::path k_metadata = ".ompiup";
inline const fs::path k_lua_module = k_metadata / "module.lua";
inline const fs::path k_tcl_module = k_metadata / "module.tcl";
inline const fs::path k_logs = k_metadata / "logs";
// The test programs that an exported tree brings along, for a host with no compiler.
inline const fs::path k_programs = k_metadata / "programs";
inline const fs::path k_debug_sources = k_logs / "source";
inline const fs::path k_gdb_script = k_logs / "gdbinit";
inline const fs::path k_config_headers = k_logs / "headers";

// The directory that holds what a site may set: parameter files and host files.
inline const fs::path k_settings = "etc";

struct ManifestEntry {
  std::uint64_t size = 0;
  std::string sha256; // of a file
  std::string target; // of a link

  bool operator==(const ManifestEntry&) const = default;
};

// Every file and link that an install was made with, by its path in the tree. k_metadata is left out.
struct Manifest {
  std::map<fs::path, ManifestEntry> files;

  static Manifest scan(const fs::path& tree);
  // Null for a tree that has none. Throws if it is damaged or of a newer format.
  static std::optional<Manifest> read(const fs::path& tree);
  void write(const fs::path& tree) const;

  // Equal for two trees that differ at most in their settings.
  std::string binaries_digest() const;

  // Goes by presence and size alone, so that it takes milliseconds.
  Paths missing_or_resized(const fs::path& tree) const;
  // Whether none is, but for files in etc that have been edited.
  bool is_complete(const fs::path& tree) const;
  // The files and links of `tree` that are not listed or whose content differs. Only `below` is looked at.
  Paths added_or_changed(const fs::path& tree, const fs::path& below = {}) const;
};

} // namespace ompiup::tree
