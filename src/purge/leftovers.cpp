#include "purge/leftovers.hpp"

#include "os/files.hpp"
#include "purge/stale_companions.hpp"
#include "purge/stale_libraries.hpp"
#include "purge/stale_plugins.hpp"
#include "tree/manifest.hpp"

namespace ompiup::purge {
namespace {

// Marks the files that the manifest lists unchanged. Returns false, and marks none, if there is no manifest or if a
// later `make install` has replaced the build that it describes.
bool mark_files_in_manifest(Survey& survey, const LastInstall& last_install) {
  if (survey.resolve(tree::k_metadata).empty()) {
    return false;
  }
  const auto manifest = tree::Manifest::read(survey.prefix);
  if (!manifest || last_install.libmpi.empty()) {
    return false;
  }
  const auto changed = manifest->added_or_changed(survey.prefix, last_install.libdir);
  if (contains(changed, last_install.libmpi) || contains(changed, last_install.libdir / "libmpi.so")) {
    return false;
  }
  for (auto& file : survey.files) {
    file.in_manifest = file.libdir == last_install.libdir && !contains(changed, file.path);
  }
  return true;
}

ReferenceTree matching_reference(const fs::path& directory, const Evidence& evidence) {
  auto reference = ReferenceTree::read(directory, evidence.tree);
  if (reference.release && !evidence.last_install.is(*reference.release)) {
    throw Error(ExitCode::usage, "wrong-reference",
                fmt::format("`{}` is Open MPI {}, but {} was installed last", directory, reference.release->text(),
                            evidence.last_install.release.text()),
                "give `--against` the directory in which `make install` was run last, or leave it out");
  }
  return reference;
}

void add_emptied_directories(const Survey& survey, std::vector<Leftover>& stale) {
  std::map<fs::path, std::size_t> counts;
  for (const auto& file : survey.files) {
    // A directory that is reached through a link stays, or the link would dangle.
    if (!file.stays() && !file.directory.empty() && file.path.parent_path() == file.libdir / file.directory) {
      ++counts[file.path.parent_path()];
    }
  }
  for (const auto& [directory, count] : counts) {
    if (count == os::list_directory(survey.prefix / directory).size()) {
      stale.push_back({directory, "all that this directory holds is stale"});
    }
  }
}

Leftovers collect_verdicts(const Survey& survey) {
  Leftovers leftovers;
  for (const bool links : {true, false}) {
    for (const auto& file : survey.files) {
      if (!file.stays() && file.is_link() == links) {
        leftovers.stale.push_back({file.path, file.stale});
      }
    }
  }
  add_emptied_directories(survey, leftovers.stale);
  for (const auto& file : survey.files) {
    if (file.stays() && !file.doubt.empty()) {
      leftovers.suspect.push_back({file.path, file.doubt, file.third_party});
    }
  }
  for (const auto& exit : survey.exits) {
    leftovers.suspect.push_back({exit, "it is a link that leads to no directory in the prefix, and was not followed"});
  }
  return leftovers;
}

} // namespace

Leftovers find_leftovers(const fs::path& prefix, const fs::path& against, const recipe::Recipes& recipes) {
  auto survey = Survey::of(prefix, recipes.tree);
  Evidence evidence{.tree = recipes.tree,
                    .recipe = recipes.tree.leftovers,
                    .components = recipes.components,
                    .last_install = find_last_install(survey, recipes.tree.leftovers)};
  if (!against.empty()) {
    evidence.against = matching_reference(against, evidence);
  }
  evidence.has_manifest = mark_files_in_manifest(survey, evidence.last_install);

  // The order matters, because each step looks at which files the earlier steps have kept.
  judge_own_libraries(survey, evidence);
  judge_own_plugins(survey, evidence);
  judge_bundled_libraries(survey, evidence);
  judge_bundled_plugins(survey, evidence);
  judge_support_libraries(survey, evidence);
  const auto repointed = judge_companions(survey, evidence);

  auto leftovers = collect_verdicts(survey);
  leftovers.release = evidence.last_install.release;
  for (const auto& [link, target] : repointed) {
    leftovers.links.push_back({.path = link, .from = os::link_target(survey.prefix / link), .to = target});
  }
  return leftovers;
}

} // namespace ompiup::purge
