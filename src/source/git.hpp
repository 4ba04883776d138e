#pragma once

#include "source/resolved.hpp"

namespace ompiup::source {

// Its standard output. Throws with git's own words if it fails.
std::string run_git(const fs::path& directory, const Strings& arguments);
std::string git_install_name(const std::string& ref);

// A mirror holds a commit as an archive of its tree, under this name.
std::string commit_archive_name(const std::string& commit);
// Empty if no mirror directory has it.
fs::path mirrored_commit(const std::string& commit, const profile::SourceSettings& settings);

// Asks the repository which commit the ref is, and fetches nothing.
void resolve_git(Resolved& resolved, const profile::SourceSettings& settings, const recipe::ReleaseRecipe& recipe);

// A bare repository in the cache, which holds the commits that were asked for.
class GitCache {
public:
  GitCache(const fs::path& cache, const Resolved& resolved, bool offline);

  // Also settles the commit and the version.
  void fetch(Resolved& resolved, Progress& progress) const;
  // Oldest first, by first parents. Empty unless `first` is an ancestor of `last`.
  Strings commits_after(const std::string& first, const std::string& last) const;
  // With submodules, and without the `.git` that would switch configure to its developers' defaults.
  void check_out(const std::string& commit, const fs::path& destination) const;

private:
  std::string m_repository;
  fs::path m_directory;
  bool m_offline;
};

} // namespace ompiup::source
