#pragma once

#include "base/error.hpp"
#include "profile/lock_file.hpp"
#include "profile/spec.hpp"
#include "source/origins.hpp"

namespace ompiup::source {

// A spec with everything that floats pinned down.
struct Resolved {
  profile::Spec spec;
  std::string pinned_spec; // "5.0.7", "nightly:SNAPSHOT", "git:COMMIT"
  std::string name;        // the default; empty where that is the version
  Version version;
  bool version_is_guess = false; // until the source itself has been read
  std::string identity;          // empty until an archive with no known checksum has been had

  // What a checkout's links lead to outside it. Both are empty if there is no such link.
  std::string linked_sha256;
  Paths linked_files;

  bool needs_autogen = false; // known before the source is fetched, so that a missing tool costs no time
  bool is_library = false;    // so it has no VERSION file to go by
  Strings placeholders;       // files to make, empty, where the archive lacks them
  std::map<std::string, std::string> subdirectories; // by the sha256 of an archive that holds more than this source

  std::string file_name; // of an archive
  Locations locations;
  Strings sha256s; // any of them is right; the first is upstream's
  std::string sha1;
  std::string commit;

  Findings findings;
  std::optional<Diagnostic> problem; // why it cannot be had
  std::string hint_if_missing;

  std::string default_name() const { return name.empty() ? version.text() : name; }
};

// Downloads no archive and changes nothing. `sha256`, if given, replaces the known checksums.
Resolved resolve(const profile::Spec& spec, const std::string& sha256, Origins& origins,
                 const recipe::ReleaseRecipe& recipe);

// The same for what `spec` stood for when it was pinned. It asks no server.
Resolved resolve_pinned(const profile::Spec& spec, const profile::Pin& pin, const Origins& origins,
                        const recipe::ReleaseRecipe& recipe);

// Settles the version of a local archive by reading it. A damaged archive becomes the problem.
void read_version(Resolved& resolved);

// The version to plan for until a branch's or tag's own VERSION file can be read.
Version guess_version(const std::string& branch, const recipe::ReleaseRecipe& recipe);

} // namespace ompiup::source
