#pragma once

#include "source/archive_cache.hpp"

namespace ompiup::source {

// Where the code of one install came from.
struct Provenance {
  std::string origin;
  std::string sha256;
  std::string commit;
};

struct SourceTree {
  fs::path directory;
  bool from_git = false; // then the times of generated files mean nothing
};

// The source is no longer the one that was planned for, and nothing has been built from it yet.
class ChangedSincePlanned : public Error {
public:
  explicit ChangedSincePlanned(const fs::path& path)
      : Error(ExitCode::no_source, "source-changed", fmt::format("`{}` changed after the install was planned", path),
              "run the command again once nothing is writing to it") {}
};

// The source of one spec, from resolving it to a tree that can be built.
class Source {
public:
  Source(const profile::Profile& profile, const recipe::ReleaseRecipe& recipe, Progress& progress,
         const std::function<Resolved(Origins&)>& resolve);

  const Resolved& resolved() const { return m_resolved; }
  // For a source that was read before, so that it need not be fetched to be planned.
  void know_version(const Version& version);

  // Gets it onto this host, and settles its version and identity. A second call does nothing.
  void fetch();
  // Makes a private, writable copy below `parent`. Throws ChangedSincePlanned unless that copy has the planned digest.
  SourceTree unpack(const fs::path& parent);
  const Provenance& provenance() const { return m_provenance; }

  // For a snapshot in a mirror directory, which may soon drop it as upstream does.
  void keep_in_cache() const;
  // Writes it as one archive, for another host. True if it is from git.
  bool pack(const fs::path& archive);
  // The same for what unpack() gives, so that the other host needs no recipe to make a library's source whole.
  void pack_unpacked(const fs::path& archive);
  // Gives the file that it became there.
  fs::path copy_to_mirror(const fs::path& directory);

private:
  void fetch_archive();
  void copy_archive(const fs::path& copy) const;
  void unpack_archive(const fs::path& parent, const fs::path& destination) const;

  Progress& m_progress;
  const recipe::ReleaseRecipe& m_recipe;
  fs::path m_cache;
  Origins m_origins;
  Resolved m_resolved;
  Provenance m_provenance;
  fs::path m_archive;
};

} // namespace ompiup::source
