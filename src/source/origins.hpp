#pragma once

#include "base/progress.hpp"
#include "os/http.hpp"
#include "profile/profile.hpp"

#include <utility>

namespace ompiup::source {

// One place where a file may be.
struct Location {
  enum class Kind { given, mirror, upstream, distro };

  Kind kind = Kind::given;
  std::string address; // a URL or a path

  bool is_remote() const { return os::is_url(address); }
  std::string shown() const { return os::without_credentials(address); }
};

using Locations = std::vector<Location>;

// Why a location was of no use.
struct FetchProblem {
  enum class Kind { not_had, wrong_checksum, spoiled };

  Kind kind = Kind::not_had;
  std::string text;
};

Strings texts_of(const std::vector<FetchProblem>& failures);

// The mirrors, upstream and the distribution, as far as the profile allows them. It remembers which hosts are out of
// reach, so that each costs one wait.
class Origins {
public:
  Origins(profile::SourceSettings settings, const recipe::ReleaseRecipe& releases, Progress& progress)
      : m_settings(std::move(settings)), m_releases(releases), m_progress(progress) {}

  const profile::SourceSettings& settings() const { return m_settings; }
  Paths mirror_directories() const;

  // Of `file` in upstream's download directory `folder`, which a mirror may also hold flat.
  Locations download_locations(const std::string& folder, const Strings& files) const;
  // Of a file that mirrors hold flat.
  Locations mirror_locations(const std::string& file) const;
  // Of a page of upstream's web site.
  Locations site_locations(const std::string& path) const;
  Locations distro_locations(const std::string& path) const;

  // The text of the first location that has one which `accept` takes.
  std::optional<std::string> read(const Locations& locations, const std::function<bool(const std::string&)>& accept);
  // Resumes `file` if a checksum will test it. False, with the reason noted, if the location does not deliver.
  bool download(const Location& location, const fs::path& file, bool has_checksum);

  void note_problem(const Location& location, const FetchProblem& problem);
  // What went wrong since the last call.
  std::vector<FetchProblem> take_problems() { return std::exchange(m_problems, {}); }

private:
  bool may_try(const Location& location) const;
  bool succeeded(const Location& location, const os::HttpResult& result);
  os::HttpOptions http_options(const Location& location) const;

  profile::SourceSettings m_settings;
  const recipe::ReleaseRecipe& m_releases;
  Progress& m_progress;
  Strings m_unreachable_hosts;
  std::vector<FetchProblem> m_problems;
};

} // namespace ompiup::source
