#pragma once

#include "base/path.hpp"
#include "base/text.hpp"

#include <cstdint>
#include <string>

namespace ompiup::os {

// Copies one file with its mode and time, or one link, or makes one directory. It makes the parents too.
void copy_entry(const fs::path& from, const fs::path& to);
void copy_tree(const fs::path& from, const fs::path& to);
// Makes the missing parents of `copy`, each no more open than the parent of `original` that has the same name. A
// directory may be all that keeps a user's file private.
void make_parents_like(const fs::path& original, const fs::path& copy);

// Also removes what lies in read-only directories. It throws, with nothing removed, for a tree that holds a mount.
void remove_tree(const fs::path& path);
// Removes `directory` and then its parents, up to but not including `stop`, for as long as they are empty.
void remove_empty_directories(fs::path directory, const fs::path& stop);

// Returns once every file and directory is on stable storage.
void sync_tree(const fs::path& root);
std::uint64_t tree_size(const fs::path& root);

// Swaps two directories in one step. False, with nothing changed, where the file system cannot.
bool try_exchange(const fs::path& first, const fs::path& second);

// A new directory that is removed on destruction. SIGKILL skips that, so its owner must sweep `stem*` later.
class TemporaryDirectory {
public:
  // Its name ends in the first of `endings` that is free, or else in a random one.
  TemporaryDirectory(const fs::path& parent, const std::string& stem, const Strings& endings = {});
  TemporaryDirectory(const TemporaryDirectory&) = delete;
  TemporaryDirectory& operator=(const TemporaryDirectory&) = delete;
  ~TemporaryDirectory();

  const fs::path& path() const { return m_path; }
  // Keeps its name if it cannot have that one.
  void rename(const std::string& name);

private:
  fs::path m_path;
};

} // namespace ompiup::os
