#include "source/index.hpp"

#include "base/json.hpp"
#include "os/files.hpp"
#include "profile/spec.hpp"

namespace ompiup::source {
namespace {

// Whether some location has JSON that `read` can take whole.
bool read_json(Origins& origins, const Locations& locations, const std::function<void(const Json&)>& read) {
  const auto accept = [&](const std::string& text) {
    try {
      read(Json::parse(text));
      return true;
    } catch (const Json::exception&) {
      return false;
    }
  };
  return origins.read(locations, accept).has_value();
}

BuildInfo sums_in(const Json& file) {
  const auto sum = [&](const char* key, int digits) {
    const auto text = file.contains(key) && file[key].is_string() ? to_lower(file[key].get<std::string>()) : "";
    return Pattern(fmt::format("[0-9a-f]{{{}}}", digits)).matches(text) ? text : "";
  };
  return {.sha256 = sum("sha256", 64), .sha1 = sum("sha1", 40)};
}

} // namespace

std::string release_folder(const Version& release) { return "release/open-mpi/v" + release.series(); }

std::string nightly_folder(const std::string& branch) { return "nightly/open-mpi/" + branch; }

ReleaseList list_releases(Origins& origins, const recipe::ReleaseRecipe& recipe) {
  std::set<Version> versions;
  for (const auto& entry : recipe.checksums) {
    versions.insert(entry.first);
  }
  const bool from_index =
      read_json(origins, origins.site_locations("software/ompi/releases.json"), [&](const Json& index) {
        for (const auto& series : index.at("series")) {
          for (const char* key : {"releases", "prereleases"}) {
            for (const auto& name : series.value(key, Json::array())) {
              if (const auto version = Version::parse(name.get<std::string>())) {
                versions.insert(*version);
              }
            }
          }
        }
      });
  return {.versions = {versions.begin(), versions.end()}, .from_index = from_index};
}

std::map<std::string, BuildInfo> read_build_info(Origins& origins, const std::string& folder, const std::string& name) {
  std::map<std::string, BuildInfo> files;
  read_json(origins, origins.download_locations(folder, {fmt::format("build-openmpi-{}.json", name)}),
            [&](const Json& build) {
              for (const auto& [file, sums] : build.at("files").get_ref<const Json::object_t&>()) {
                files[file] = sums_in(sums);
                files[file].valid = build.value("valid", true);
              }
            });
  return files;
}

std::map<std::string, BuildInfo> read_series_info(Origins& origins, const Version& release) {
  std::map<std::string, BuildInfo> files;
  const auto page = fmt::format("software/ompi/v{}/downloads/releases.json", release.series());
  read_json(origins, origins.site_locations(page), [&](const Json& series) {
    for (const auto& details : series.at("release_details")) {
      if (details.at("version") != release.text()) {
        continue;
      }
      for (const auto& file : details.at("files")) {
        files[file.at("name")] = sums_in(file);
      }
    }
  });
  return files;
}

std::string newest_snapshot(Origins& origins, const std::string& branch) {
  const auto is_of_branch = [&](const std::string& text) {
    return profile::branch_of_snapshot(first_line(text)) == branch;
  };
  if (const auto text =
          origins.read(origins.download_locations(nightly_folder(branch), {"latest_snapshot.txt"}), is_of_branch)) {
    return first_line(*text);
  }
  // A directory into which someone simply copied snapshots. Their names sort by time.
  std::string newest;
  for (const auto& mirror : origins.mirror_directories()) {
    for (const auto& directory : {mirror, mirror / nightly_folder(branch)}) {
      for (const auto& file : os::list_directory(directory)) {
        const auto snapshot = profile::label_of_archive(file);
        if (is_of_branch(snapshot)) {
          newest = std::max(newest, snapshot);
        }
      }
    }
  }
  return newest;
}

} // namespace ompiup::source
