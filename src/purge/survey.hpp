#pragma once

#include "os/elf.hpp"
#include "recipe/tree_recipe.hpp"

#include <ctime>

namespace ompiup::purge {

// What a file's name and place say that it is.
enum class Role { own_library, bundled_library, own_plugin, bundled_plugin, program, other };

// One file or link, and the verdict on it so far. Paths are relative to the prefix.
struct TreeFile {
  fs::path path;
  std::string name;
  fs::path libdir;       // empty in bin and sbin
  std::string directory; // below libdir, such as "openmpi"
  Role role = Role::other;
  fs::path content; // the regular file that it is or leads to; empty if there is none inside the prefix
  std::optional<os::Linkage> linkage;
  std::time_t modified = 0;

  bool in_manifest = false; // the manifest lists it unchanged, so it stays
  bool third_party = false;
  std::string stale; // why it goes
  std::string doubt; // why it is reported, should it stay

  bool stays() const { return stale.empty(); }
  bool is_link() const { return content != path; }
  bool is_shared_library() const { return !is_link() && linkage && !libdir.empty() && directory.empty(); }
  bool needs(const std::string& soname) const { return linkage && contains(linkage->needed, soname); }
  // Returns whether the file has become stale. Nothing changes if `why` is empty, if the file is stale already, or if
  // it is in the manifest or a third party's.
  bool mark_stale(const std::string& why);
};

// The files of a prefix that an install may have left: its libraries, plug-ins and programs.
struct Survey {
  fs::path prefix; // with links resolved
  Paths libdirs;
  std::vector<TreeFile> files;
  Paths exits; // links to directories outside the prefix, which were not followed

  static Survey of(const fs::path& prefix, const recipe::TreeRecipe& recipe);

  // Where `path` leads, relative to the prefix. Empty if that is outside it, or nowhere.
  fs::path resolve(const fs::path& path) const;
  const TreeFile* find(const fs::path& path) const;
  // Whether a library of this soname will be there afterwards.
  bool provides(const std::string& soname) const;
  // A library that `file` needs and that the purge takes away, or "".
  std::string lost_library(const TreeFile& file) const;
};

} // namespace ompiup::purge
