#include "purge/purge.hpp"

#include "base/error.hpp"
#include "os/files.hpp"
#include "os/process_table.hpp"
#include "purge/quarantine.hpp"
#include "purge/system_package.hpp"

namespace ompiup::purge {
namespace {

fs::path prefix_to_purge(const PurgeRequest& request) {
  if (!os::is_dir(request.prefix)) {
    throw Error(ExitCode::usage, "not-open-mpi", fmt::format("`{}` is not a directory", request.prefix),
                "name the directory that was given to `--prefix`");
  }
  refuse_system_prefix(request.prefix);
  return os::real_path(request.prefix);
}

Quarantine::OnWait wait_for_other_purge(const Surroundings& surroundings, const PurgeRequest& request) {
  return [&](const std::string& holder) {
    if (!surroundings.wait) {
      throw Error(ExitCode::busy, "busy", fmt::format("`{}` is being purged by {}", request.prefix, holder),
                  "try again later, or leave out `--no-wait`");
    }
    surroundings.progress.note("wait", "for " + holder);
  };
}

void warn_of_jobs_in_purged_tree(const fs::path& prefix, Progress& progress) {
  Strings users;
  for (const auto& process : os::processes_using(prefix)) {
    users.push_back(fmt::format("{} (process {})", process.name, process.pid));
  }
  if (!users.empty()) {
    progress.finding({.id = "tree-in-use",
                      .cause = fmt::format("processes on this host are using `{}`", prefix),
                      .fix = "they keep the files that they have loaded; restart them to use the purged tree",
                      .evidence = users});
  }
}

// Throws if a system package owns any of what would change.
Leftovers movable_leftovers(const Surroundings& surroundings, const PurgeRequest& request, const fs::path& prefix) {
  auto leftovers = find_leftovers(prefix, request.against, surroundings.recipes);
  Paths touched;
  // A package database knows a file by one name only, which may be the one that leads through a link.
  for (const auto& root : std::set{prefix, normal_path(request.prefix)}) {
    for (const auto& leftover : leftovers.stale) {
      touched.push_back(root / leftover.path);
    }
    for (const auto& link : leftovers.links) {
      touched.push_back(root / link.path);
    }
  }
  refuse_packaged_files(touched, surroundings.environment);
  return leftovers;
}

} // namespace

PurgeResult purge(const Surroundings& surroundings, const PurgeRequest& request) {
  const auto prefix = prefix_to_purge(request);
  const bool unfinished = Quarantine::is_unfinished(prefix);
  if (request.dry_run && unfinished) {
    surroundings.progress.finding(
        {.id = "unfinished-purge",
         .cause = fmt::format("a purge of `{}` is running or was cut short, so this list may be partial", prefix),
         .fix = "`ompiup purge` finishes it, and `ompiup purge --undo` takes it back"});
  }
  if (request.dry_run) {
    return {movable_leftovers(surroundings, request, prefix)};
  }
  // Taking the lock writes to the tree, so the tree is first examined without it. A clean tree is then left untouched.
  if (!unfinished) {
    auto leftovers = find_leftovers(prefix, request.against, surroundings.recipes);
    if (!leftovers.need_purge() && !Quarantine::is_unfinished(prefix)) {
      return {std::move(leftovers)};
    }
  }

  Quarantine quarantine(prefix, wait_for_other_purge(surroundings, request));
  quarantine.recover();
  PurgeResult result{movable_leftovers(surroundings, request, prefix)};
  if (!result.leftovers.need_purge()) {
    return result;
  }
  Paths paths;
  for (const auto& leftover : result.leftovers.stale) {
    paths.push_back(leftover.path);
  }
  std::map<fs::path, fs::path> links;
  for (const auto& link : result.leftovers.links) {
    links[link.path] = link.to;
  }
  warn_of_jobs_in_purged_tree(prefix, surroundings.progress);
  result.quarantine = quarantine.take(paths, links);
  return result;
}

Paths undo_purge(const Surroundings& surroundings, const PurgeRequest& request) {
  const auto prefix = prefix_to_purge(request);
  if (request.dry_run || !os::is_present(prefix / k_quarantine)) {
    return Quarantine::preview_undo(prefix);
  }
  return Quarantine(prefix, wait_for_other_purge(surroundings, request)).undo();
}

} // namespace ompiup::purge
