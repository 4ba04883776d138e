#include "source/resolved.hpp"

#include "os/archive.hpp"
#include "os/hash.hpp"
#include "source/checkout.hpp"
#include "source/git.hpp"
#include "source/index.hpp"

namespace ompiup::source {
namespace {

using Kind = profile::Spec::Kind;

Strings archive_names(const std::string& name) {
  return {fmt::format("openmpi-{}.tar.bz2", name), fmt::format("openmpi-{}.tar.xz", name),
          fmt::format("openmpi-{}.tar.gz", name)};
}

void take_sums(Resolved& resolved, const Strings& names, const std::map<std::string, BuildInfo>& files) {
  for (const auto& name : names) {
    if (const auto file = files.find(name); file != files.end() && !file->second.sha256.empty()) {
      resolved.sha256s.push_back(file->second.sha256);
    } else if (file != files.end() && resolved.sha1.empty()) {
      resolved.sha1 = file->second.sha1;
    }
  }
}

// Among equally near ones the newest wins, and a release of the same series before any other.
std::string hint_for_unlisted(const Version& version, const recipe::ReleaseRecipe& recipe) {
  Strings known;
  for (auto entry = recipe.checksums.rbegin(); entry != recipe.checksums.rend(); ++entry) {
    append_unique(known, version.numbers_given() == 2 ? entry->first.series() : entry->first.text());
  }
  std::ranges::stable_partition(known, [&](const auto& each) { return each.starts_with(version.series() + "."); });
  std::ranges::stable_partition(known, [&](const auto& each) { return each.front() == version.text().front(); });
  const auto near = nearest(version.text(), known);
  const bool has_series = !known.empty() && known.front().starts_with(version.series() + ".");
  if (has_series && near == known.front()) {
    return fmt::format("did you mean `{}`? It is the last of that series", *near);
  }
  return (near ? fmt::format("did you mean `{}`? ", *near) : "") +
         (has_series ? "the last of that series is " + known.front() : "`ompiup available` lists the releases");
}

void resolve_release(Resolved& resolved, const Version& asked, bool has_sum, Origins& origins,
                     const recipe::ReleaseRecipe& recipe) {
  const auto known = recipe.checksums.find(asked);
  const bool is_known = known != recipe.checksums.end();
  const auto& numbers = asked.numbers();
  const auto upstream_name = is_known ? known->first.text() : asked.text();
  resolved.version = asked.is_prerelease() ? asked : Version(numbers[0], numbers[1], numbers[2]);
  resolved.pinned_spec = resolved.version.text();
  auto names = archive_names(upstream_name);
  resolved.file_name = names.front();
  if (!is_known) {
    resolved.hint_if_missing =
        fmt::format("ompiup knows no release {}; {}", asked.text(), hint_for_unlisted(asked, recipe));
  }
  if (is_known && !known->second.empty()) {
    resolved.sha256s = {known->second};
  } else if (!has_sum) {
    take_sums(resolved, names, read_build_info(origins, release_folder(asked), upstream_name));
    if (resolved.sha256s.empty()) {
      take_sums(resolved, names, read_series_info(origins, asked));
    }
  }
  const auto repack = recipe.repacks.find(upstream_name);
  if (repack != recipe.repacks.end()) {
    names.push_back(fs::path(repack->second.path).filename().string());
    resolved.sha256s.push_back(repack->second.sha256);
  }
  resolved.locations = origins.download_locations(release_folder(asked), names);
  if (repack != recipe.repacks.end()) {
    append(resolved.locations, origins.distro_locations(repack->second.path));
  }
}

Version newest_release(Resolved& resolved, Origins& origins, const recipe::ReleaseRecipe& recipe) {
  const auto& spec = resolved.spec;
  const auto releases = list_releases(origins, recipe);
  std::optional<Version> newest;
  auto hint = spec.kind == Kind::latest ? "" : hint_for_unlisted(spec.version, recipe);
  for (const auto& version : releases.versions) {
    if (spec.kind == Kind::latest || version.series() == spec.version.series()) {
      if (!version.is_prerelease()) {
        newest = version;
      }
      hint = fmt::format("it has only prereleases so far; name one, such as {}", version.text());
    }
  }
  if (!newest) {
    throw Error(ExitCode::no_source, "unknown-version", fmt::format("there is no release of Open MPI {}", spec.text),
                hint);
  }
  if (!releases.from_index) {
    resolved.findings.push_back(
        {.id = "built-in-releases",
         .severity = Severity::notice,
         .cause = fmt::format("upstream's index was not read, so `{}` is {}, the newest that ompiup knows", spec.text,
                              newest->text())});
  }
  return *newest;
}

void warn_if_old(Resolved& resolved, const std::string& snapshot) {
  constexpr long k_weeks_old_days = 14;
  std::tm built{};
  if (strptime(Pattern(R"(-(\d{8})\d{4}-)").capture(snapshot).c_str(), "%Y%m%d", &built) == nullptr) {
    return;
  }
  if (const long days = (std::time(nullptr) - timegm(&built)) / 86400; days >= k_weeks_old_days) {
    resolved.findings.push_back(
        {.id = "old-nightly",
         .cause = fmt::format("the newest snapshot of {}, {}, is {} days old", resolved.spec.branch, snapshot, days),
         .fix = "a snapshot is made only when its branch moves; if it has moved, the mirror is behind"});
  }
}

void resolve_nightly(Resolved& resolved, Origins& origins, const recipe::ReleaseRecipe& recipe) {
  const auto& spec = resolved.spec;
  const bool floats = spec.kind == Kind::nightly_branch;
  const auto snapshot = floats ? newest_snapshot(origins, spec.branch) : spec.location;
  resolved.name = "nightly-" + (floats ? spec.branch : snapshot);
  resolved.version = guess_version(spec.branch, recipe);
  resolved.version_is_guess = true;
  if (snapshot.empty()) {
    const auto branches = keys_of(recipe.branches);
    const std::string reach =
        "it is asked afresh each time, so that needs upstream or a mirror; a named snapshot can come from the cache";
    resolved.problem = {.code = ExitCode::no_source,
                        .id = "source-not-found",
                        .message = fmt::format("cannot learn the newest snapshot of {}", spec.branch),
                        .hint = contains(branches, spec.branch)
                                    ? reach
                                    : suggest(spec.branch, branches, "the branches are " + join(branches, ", ")),
                        .details = texts_of(origins.take_problems())};
    return;
  }
  resolved.pinned_spec = "nightly:" + snapshot;
  resolved.identity = resolved.pinned_spec; // its name holds its commit
  resolved.file_name = archive_names(snapshot).front();
  resolved.locations = origins.download_locations(nightly_folder(spec.branch), archive_names(snapshot));
  resolved.hint_if_missing = fmt::format(
      "the snapshot may have expired: upstream keeps only the last seven of a branch. `nightly:{}` is the newest",
      spec.branch);
  const auto files = read_build_info(origins, nightly_folder(spec.branch), snapshot);
  take_sums(resolved, archive_names(snapshot), files);
  if (!files.empty() && !files.begin()->second.valid) {
    resolved.findings.push_back(
        {.id = "expired-nightly",
         .cause = fmt::format("the snapshot {} has expired, and upstream is about to delete it", snapshot),
         .fix = "keep a copy in a mirror if you will need it again"});
  }
  if (floats) {
    warn_if_old(resolved, snapshot);
  }
}

void resolve_archive(Resolved& resolved, const recipe::ReleaseRecipe& recipe) {
  static const Pattern k_name(R"(openmpi[-_](.*?)(?:\.orig)?\.(?:tar|t[gbx]z).*)");
  const auto& location = resolved.spec.location;
  const bool is_local = resolved.spec.kind == Kind::archive;
  resolved.file_name = fs::path(is_local ? location : location.substr(0, location.find('?'))).filename().string();
  resolved.locations = {{Location::Kind::given, location}};
  const auto sha256 = is_local ? os::hash_file(location) : "";
  resolved.identity = is_local ? "sha256:" + sha256 : "";

  // Reaching VERSION can take a second of decompression. A release's checksum spares that, and a telling name serves
  // until the source is needed.
  if (const auto release = is_local ? recipe.release_with_sum(sha256) : std::nullopt) {
    resolved.version = *release;
    return;
  }
  const auto label = k_name.capture(resolved.file_name);
  const auto branch = profile::branch_of_snapshot(label);
  const auto named = branch.empty() ? Version::parse(label) : guess_version(branch, recipe);
  resolved.version_is_guess = named || !is_local;
  resolved.version = named.value_or(recipe.checksums.rbegin()->first);
  if (!resolved.version_is_guess) {
    resolved.version = version_from(os::read_top_file(location, "VERSION"), location);
  }
}

std::vector<Location> mirrors_and_url(const Resolved& resolved, const Origins& origins) {
  auto locations = origins.mirror_locations(resolved.file_name);
  locations.push_back({Location::Kind::given, resolved.spec.location});
  return locations;
}

} // namespace

void read_version(Resolved& resolved) {
  const auto& archive = resolved.spec.location;
  try {
    resolved.version = version_from(os::read_top_file(archive, "VERSION"), archive);
    resolved.version_is_guess = false;
  } catch (const Error& error) {
    resolved.problem = error.diagnostic();
  }
}

Version guess_version(const std::string& branch, const recipe::ReleaseRecipe& recipe) {
  if (const auto known = recipe.branches.find(branch); known != recipe.branches.end()) {
    return known->second;
  }
  const auto named = Version::parse(Pattern(R"(^v(\d+\.\d+(?:\.\d\w*)?))").capture(branch));
  const auto main = recipe.branches.find("main");
  return named.value_or(main != recipe.branches.end() ? main->second : recipe.checksums.rbegin()->first);
}

Resolved resolve(const profile::Spec& spec, const std::string& sha256, Origins& origins,
                 const recipe::ReleaseRecipe& recipe) {
  const auto given = to_lower(sha256);
  if (!given.empty() &&
      (!Pattern("[0-9a-f]{64}").matches(given) || spec.kind == Kind::git || spec.kind == Kind::directory)) {
    throw Error(ExitCode::usage, "bad-flag", fmt::format("`--sha256 {}` is not the checksum of an archive", sha256),
                "give the 64 hexadecimal digits that `sha256sum` prints, with a spec that names an archive");
  }
  Resolved resolved{.spec = spec, .pinned_spec = spec.text};
  switch (spec.kind) {
  case Kind::release:
  case Kind::series:
  case Kind::latest:
    resolve_release(resolved, spec.kind == Kind::release ? spec.version : newest_release(resolved, origins, recipe),
                    !given.empty(), origins, recipe);
    break;
  case Kind::nightly_branch:
  case Kind::nightly_snapshot:
    resolve_nightly(resolved, origins, recipe);
    break;
  case Kind::archive:
  case Kind::url:
    resolve_archive(resolved, recipe);
    break;
  case Kind::directory:
    resolve_checkout(resolved);
    break;
  case Kind::git:
    resolve_git(resolved, origins.settings(), recipe);
    resolved.needs_autogen = true;
    break;
  }
  if (!given.empty()) {
    resolved.sha256s = {given};
    resolved.identity.clear();
  }
  // Without a checksum, a mirror's file of the same name could be anything.
  if (spec.kind == Kind::url && given.empty()) {
    resolved.hint_if_missing =
        "copy the archive here and give its path, or give its --sha256 and a --mirror that has it";
  } else if (spec.kind == Kind::url) {
    resolved.locations = mirrors_and_url(resolved, origins);
  }
  if (resolved.identity.empty() && !resolved.sha256s.empty()) {
    resolved.identity = "sha256:" + resolved.sha256s.front();
  }
  origins.take_problems();
  return resolved;
}

Resolved resolve_pinned(const profile::Spec& spec, const profile::Pin& pin, const Origins& origins,
                        const recipe::ReleaseRecipe& recipe) {
  auto settings = origins.settings();
  settings.offline = true;
  Progress silent;
  Origins local(settings, recipe, silent);
  const auto fixed = spec.kind == Kind::url ? spec : profile::Spec::parse(pin.resolved);
  auto resolved = resolve(fixed, "", local, recipe);
  // Either of a release's two built-in sums will do. Any other must be the pin's, whatever a mirror says today.
  const auto known = recipe.checksums.find(pin.version);
  const bool is_built_in = fixed.kind == Kind::release && known != recipe.checksums.end() && !known->second.empty() &&
                           contains(resolved.sha256s, pin.sha256);
  if (!is_built_in && !pin.sha256.empty()) {
    resolved.sha256s = {pin.sha256};
    resolved.identity = fixed.kind == Kind::nightly_snapshot ? resolved.identity : "sha256:" + pin.sha256;
  }
  if (spec.kind == Kind::url) {
    resolved.locations = mirrors_and_url(resolved, origins);
    resolved.hint_if_missing.clear();
  } else if (spec.kind == Kind::nightly_branch) {
    resolved.name = "nightly-" + spec.branch;
    resolved.hint_if_missing =
        "upstream keeps only the last seven snapshots of a branch; `ompiup sync --update` moves on";
  } else if (spec.kind == Kind::git) {
    resolved.name = git_install_name(spec.location);
  }
  resolved.spec = spec;
  resolved.version = pin.version;
  resolved.version_is_guess = false;
  resolved.findings.clear();
  return resolved;
}

} // namespace ompiup::source
