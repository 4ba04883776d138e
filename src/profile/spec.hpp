#pragma once

#include "base/finding.hpp"
#include "base/path.hpp"
#include "base/text.hpp"
#include "base/version.hpp"

namespace ompiup::profile {

// Which Open MPI the user asked for.
struct Spec {
  enum class Kind { release, series, latest, nightly_branch, nightly_snapshot, archive, url, directory, git };

  Kind kind = Kind::release;
  std::string text;     // as it would be typed again from any directory
  Version version;      // of a release or series
  std::string branch;   // of a nightly
  std::string location; // the snapshot, path, URL or ref

  static Spec parse(const std::string& text);
  // With a relative path taken from `directory`.
  static Spec parse_from(const fs::path& directory, const std::string& text);
  bool is_development() const;
  // A file or directory is on this host alone, and is pinned by being what it is.
  bool can_be_pinned() const { return kind != Kind::archive && kind != Kind::directory; }
};

// The branch in a snapshot's name, such as "v5.0.x" in "v5.0.x-202501150241-1a2b3c4"; "" if it is no such name.
std::string branch_of_snapshot(const std::string& snapshot);

// What stands for the release or snapshot in a name like openmpi-5.0.7.tar.bz2; "" if it is no such name.
std::string label_of_archive(const fs::path& file);

// The version in the text of a source tree's VERSION file.
std::optional<Version> parse_version_file(const std::string& text);

} // namespace ompiup::profile
