#pragma once

#include "source/origins.hpp"

namespace ompiup::source {

struct ReleaseList {
  std::vector<Version> versions; // oldest first, with prereleases
  bool from_index = false;       // false if only the built-in list could be had
};

ReleaseList list_releases(Origins& origins, const recipe::ReleaseRecipe& recipe);

// What upstream says about one archive.
struct BuildInfo {
  std::string sha256;
  std::string sha1;
  bool valid = true;
};

// From the build-openmpi-NAME.json in `folder`, by the names of the archives.
std::map<std::string, BuildInfo> read_build_info(Origins& origins, const std::string& folder, const std::string& name);
// The same from the index of the release's series.
std::map<std::string, BuildInfo> read_series_info(Origins& origins, const Version& release);

// "" if no origin names one.
std::string newest_snapshot(Origins& origins, const std::string& branch);

std::string release_folder(const Version& release);
std::string nightly_folder(const std::string& branch);

} // namespace ompiup::source
