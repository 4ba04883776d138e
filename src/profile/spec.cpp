#include "profile/spec.hpp"

#include "base/error.hpp"
#include "base/pattern.hpp"
#include "os/files.hpp"
#include "os/http.hpp"
#include "recipe/assets.hpp"
#include "recipe/release_recipe.hpp"

namespace ompiup::profile {
namespace {

[[noreturn]] void reject_spec(const std::string& text, const std::string& hint) {
  throw Error(ExitCode::usage, "bad-spec", fmt::format("`{}` does not name a version of Open MPI", text), hint);
}

// A spec is read before any site's recipes, and must mean the same everywhere, so this asks the built-in list.
std::string branch_of_series(const std::string& series) {
  static const auto k_branches = [] {
    const auto asset = recipe::Assets().get("recipes/releases.yaml");
    recipe::ReleaseRecipe releases;
    from_node(yaml::Node::parse(asset.text, asset.label), releases);
    return releases.branches;
  }();
  for (const auto& [branch, version] : k_branches) {
    // The series of `main` will get a branch of its own.
    if (branch != "main" && version.series() == series) {
      return branch;
    }
  }
  // Series before 2.0 have branches with no ".x".
  return fmt::format("v{}{}", series, series.starts_with("1.") ? "" : ".x");
}

Spec parse_nightly(const std::string& text, const std::string& name) {
  static const Pattern k_branch(R"([A-Za-z][\w.]*)");
  static const Pattern k_series(R"(v?(\d+\.\d+)(?:\.x)?)");
  if (const auto branch = branch_of_snapshot(name); !branch.empty()) {
    return {.kind = Spec::Kind::nightly_snapshot, .text = "nightly:" + name, .branch = branch, .location = name};
  }
  auto branch = name == "master" ? "main" : name;
  if (const auto series = k_series.parse(name)) {
    branch = branch_of_series(series->front());
  }
  if (!k_branch.matches(branch)) {
    reject_spec(text, "write a nightly like `nightly:main`, `nightly:v5.0.x` or `nightly:v5.0.x-202501150241-1a2b3c4`");
  }
  return {.kind = Spec::Kind::nightly_branch, .text = "nightly:" + branch, .branch = branch};
}

} // namespace

Spec Spec::parse(const std::string& text) { return parse_from({}, text); }

Spec Spec::parse_from(const fs::path& directory, const std::string& text) {
  static const Pattern k_release(
      R"((?i)(?:openmpi[-/@])?v?(\d{1,4}\.\d{1,4}(?:\.\d{1,4})?(?:(?:a|b|rc)\d{1,4})?)(?:\.x)?)");
  static const Pattern k_ref(R"(\w[\w./+-]*)");
  const auto release = k_release.parse(text);
  // A directory called `openmpi-5.0.7` is meant as one; a directory called `5.0.7` is more likely an install.
  const bool is_path = release && !Version::parse(text) && os::is_present(normal_path(text, directory));
  std::optional<Version> version;
  if (release && !is_path) {
    version = Version::parse(to_lower(release->front()));
  }
  if (version) {
    const bool is_series = version->numbers_given() == 2 && !version->is_prerelease();
    return {.kind = is_series ? Kind::series : Kind::release, .text = version->text(), .version = *version};
  }
  if (to_lower(text) == "latest") {
    return {.kind = Kind::latest, .text = "latest"};
  }
  const auto after_colon = text.substr(text.find(':') + 1);
  if (to_lower(text).starts_with("nightly:")) {
    return parse_nightly(text, after_colon);
  }
  if (text.starts_with("git:")) {
    if (!k_ref.matches(after_colon) || has_text(after_colon, "..")) {
      reject_spec(text, "write `git:BRANCH`, `git:TAG`, `git:COMMIT` or `git:pr/NUMBER`; the repository is the "
                        "profile's `sources.git`");
    }
    return {.kind = Kind::git, .text = text, .location = after_colon};
  }
  if (os::is_url(text)) {
    return {.kind = Kind::url, .text = os::without_credentials(text), .location = text};
  }
  const auto path = normal_path(text.starts_with("file://") ? after_colon : text, directory);
  if (!text.empty() && os::is_present(path)) {
    return {
        .kind = os::is_dir(path) ? Kind::directory : Kind::archive, .text = path.string(), .location = path.string()};
  }
  if (has_text(text, "/") || has_text(text, ".tar") || text.ends_with(".tgz")) {
    throw Error(ExitCode::no_source, "source-not-found", fmt::format("there is no file or directory `{}`", path),
                "check the path");
  }
  // `5,0,7`, `5-0-7` and `5.0.7.` are slips of the finger.
  const auto numbers = split(text, ".,-_ ");
  const bool is_slip = (numbers.size() == 2 || numbers.size() == 3) && k_release.matches(join(numbers, "."));
  reject_spec(text, is_slip ? fmt::format("did you mean `{}`?", join(numbers, "."))
                            : suggest(text, {"latest", "nightly:main"},
                                      "give a release (5.0.7), a series (5.0), `latest`, `nightly:BRANCH`, `git:REF`, "
                                      "an archive or a directory"));
}

bool Spec::is_development() const {
  return kind == Kind::nightly_branch || kind == Kind::nightly_snapshot || kind == Kind::directory || kind == Kind::git;
}

std::string branch_of_snapshot(const std::string& snapshot) {
  static const Pattern k_dated(R"(([A-Za-z][\w.]*)-\d{12}-[0-9a-f]{7,40})");
  static const Pattern k_old(R"(v?(1\.\d+)(?:\.\d+)?(?:(?:a|b|rc)\d+)?(?:r\d+|-\d+-g[0-9a-f]+))");
  if (const auto dated = k_dated.parse(snapshot)) {
    return dated->front();
  }
  const auto old = k_old.parse(snapshot);
  return old ? "v" + old->front() : "";
}

std::string label_of_archive(const fs::path& file) {
  static const Pattern k_archive(R"(^openmpi-(.*)\.tar\.\w+$)");
  return k_archive.capture(file.filename().string());
}

std::optional<Version> parse_version_file(const std::string& text) {
  const auto field = [&](const char* name) { return Pattern(fmt::format(R"(^{}=["']?(\w*))", name)).capture(text); };
  if (field("major").empty() || field("minor").empty()) {
    return std::nullopt;
  }
  return Version::parse(fmt::format("{}.{}.{}{}", field("major"), field("minor"),
                                    field("release").empty() ? "0" : field("release"), field("greek")));
}

} // namespace ompiup::profile
