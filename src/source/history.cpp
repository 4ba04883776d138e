#include "source/history.hpp"

#include "os/files.hpp"
#include "source/archive_cache.hpp"
#include "source/git.hpp"
#include "source/index.hpp"

namespace ompiup::source {
namespace {

// Upstream lists only its newest, so the rest must be at hand.
Strings snapshots_between(const Resolved& first, const Resolved& last, const Origins& origins, const fs::path& cache) {
  auto files = ArchiveCache(cache).archives();
  for (const auto& mirror : origins.mirror_directories()) {
    append(files, os::list_directory(mirror));
    append(files, os::list_directory(mirror / nightly_folder(first.spec.branch)));
  }
  std::set<std::string> specs{first.pinned_spec, last.pinned_spec};
  for (const auto& file : files) {
    const auto snapshot = profile::label_of_archive(file);
    if (const auto spec = "nightly:" + snapshot; profile::branch_of_snapshot(snapshot) == first.spec.branch &&
                                                 first.pinned_spec < spec && spec < last.pinned_spec) {
      specs.insert(spec);
    }
  }
  return {specs.begin(), specs.end()};
}

Strings releases_between(const Version& first, const Version& last, Origins& origins,
                         const recipe::ReleaseRecipe& recipe) {
  Strings specs{first.text()};
  for (const auto& version : list_releases(origins, recipe).versions) {
    if (const auto& numbers = version.numbers(); first < version && version < last && !version.is_prerelease()) {
      specs.push_back(Version(numbers[0], numbers[1], numbers[2]).text());
    }
  }
  specs.push_back(last.text());
  return specs;
}

} // namespace

Strings history_between(Resolved first, Resolved last, const profile::Profile& profile,
                        const recipe::ReleaseRecipe& recipe, Progress& progress) {
  for (const auto* end : {&first, &last}) {
    if (end->problem) {
      throw Error(*end->problem);
    }
  }
  using Kind = profile::Spec::Kind;
  const auto are = [&](const std::vector<Kind>& kinds) {
    return contains(kinds, first.spec.kind) && contains(kinds, last.spec.kind);
  };
  Origins origins(profile.sources, recipe, progress);
  if (are({Kind::release, Kind::series, Kind::latest}) && first.version < last.version) {
    return releases_between(first.version, last.version, origins, recipe);
  }
  if (are({Kind::nightly_branch, Kind::nightly_snapshot}) && first.spec.branch == last.spec.branch &&
      first.pinned_spec < last.pinned_spec) {
    return snapshots_between(first, last, origins, profile.cache);
  }
  if (are({Kind::git})) {
    const GitCache repository(profile.cache, last, profile.sources.offline);
    repository.fetch(last, progress);
    repository.fetch(first, progress);
    Strings specs{first.pinned_spec};
    for (const auto& commit : repository.commits_after(first.commit, last.commit)) {
      specs.push_back("git:" + commit);
    }
    if (specs.size() > 1) {
      return specs;
    }
  }
  throw Error(ExitCode::usage, "bad-range",
              fmt::format("`{}` does not come before `{}`", first.spec.text, last.spec.text),
              "give two releases, two snapshots of one branch, or two git refs, with the good one the older");
}

} // namespace ompiup::source
