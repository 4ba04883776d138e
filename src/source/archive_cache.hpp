#pragma once

#include "source/resolved.hpp"

namespace ompiup::source {

// Its name in the cache, since a URL may end in anything.
constexpr const char* k_download_of_url = "archive";

struct Archive {
  fs::path path;
  std::string sha256;
  std::string origin; // the URL or path that it came from
};

// Downloaded archives, each in a directory named by its sha256.
class ArchiveCache {
public:
  explicit ArchiveCache(const fs::path& cache) : m_directory(cache / "sources-v1") {}

  // From the cache, else from the first location that has it whole. Throws with what each location did if none has.
  Archive fetch(const Resolved& resolved, Origins& origins, Progress& progress) const;

  // The entries and partial downloads that have not been used for `age`, but for those with a sum in `wanted`.
  Paths unused(std::chrono::hours age, const Strings& wanted) const;

  std::optional<Archive> find(const Resolved& resolved) const;
  bool has(const std::string& sha256) const;
  Paths archives() const;
  // Copies one that lies elsewhere.
  void keep(const Archive& archive) const;

private:
  std::optional<Archive> download(const Resolved& resolved, const Location& location, Origins& origins,
                                  Progress& progress) const;

  fs::path m_directory;
};

} // namespace ompiup::source
