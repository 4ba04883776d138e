#pragma once

#include "base/version.hpp"
#include "transfer/relocation.hpp"

namespace ompiup::transfer {

// An exported archive holds, in this order:
//   .ompiup/export.json    the index below, with the number of the format
//   .ompiup/manifest.json  the size and sha256 of every other file
//   tree/                  the install, with a placeholder for its prefix
inline const fs::path k_archived_tree = "tree";

struct ArchiveIndex {
  std::string name;
  Version version;
  std::string machine;        // as `uname -m` says
  Strings processor_features; // that the compiler was allowed to use
  Places places;
  std::uint64_t bytes = 0; // of the tree's files
};

// `directory` holds k_archived_tree, and gets the rest.
void pack_tree(const fs::path& directory, ArchiveIndex index, const fs::path& archive);

// Both throw ExitCode::no_source for an archive that is not whole, or not safe.
ArchiveIndex read_index(const fs::path& archive);
// Gives a digest of the tree's files.
std::string unpack_tree(const fs::path& archive, const ArchiveIndex& index, const fs::path& directory);

} // namespace ompiup::transfer
