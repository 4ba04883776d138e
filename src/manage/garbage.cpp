#include "manage/garbage.hpp"

#include "cache/archive_store.hpp"
#include "install/compile.hpp"
#include "manage/verification.hpp"
#include "os/files.hpp"
#include "os/scratch.hpp"
#include "remote/build_job.hpp"
#include "source/archive_cache.hpp"
#include "store/libraries.hpp"
#include "store/writer.hpp"
#include "sync/install_list.hpp"

namespace ompiup::manage {
namespace {

constexpr std::chrono::hours k_cache_age{30 * 24};

std::uint64_t size_of(const fs::path& path) { return os::is_dir(path) ? os::tree_size(path) : fs::file_size(path); }

// What the generations that stay still need.
struct Needed {
  Strings sources;
  Paths prefixes;
  bool complete = true;
};

void collect_generations(const install::Context& context, const std::string& name, bool dry_run,
                         std::vector<Garbage>& garbage, Needed& needed) {
  store::Writer writer(context.profile.root, name, false, context.progress);
  Findings unreadable;
  auto generations = writer.slot().shelved_generations(unreadable);
  std::map<int, std::uint64_t> sizes;
  for (const auto& generation : generations) {
    sizes[generation.number()] = size_of(generation.path);
  }
  const auto live = writer.slot().live();
  const auto keep = live ? context.profiles.resolve(live->record.plan.version).keep : context.profile.keep;
  for (const auto& pruned : writer.prune(keep, 0, dry_run)) {
    garbage.push_back({.what = pruned.label(), .path = pruned.path, .bytes = sizes[pruned.number()]});
    std::erase_if(generations, [&](const auto& each) { return each.number() == pruned.number(); });
  }
  if (live) {
    generations.push_back(*live);
  }
  for (const auto& generation : generations) {
    needed.sources.push_back(generation.record.source_sha256);
    std::ranges::transform(generation.record.plan.build.features, std::back_inserter(needed.prefixes),
                           &plan::Feature::prefix);
  }
  needed.complete = needed.complete && unreadable.empty();
}

// An install claims its library under its name's lock, so either that name was busy or the claim is later than `start`.
void collect_libraries(const install::Context& context, const Needed& needed,
                       std::chrono::system_clock::time_point start, bool dry_run, std::vector<Garbage>& garbage) {
  const auto& root = context.profile.root;
  for (const auto& prefix : needed.complete ? store::unused_libraries(root, needed.prefixes) : Paths{}) {
    const Garbage item{.what = "library", .path = prefix, .bytes = size_of(prefix)};
    if (dry_run || store::LibraryWriter(root, prefix, context.wait, context.progress).remove_if_unclaimed(start)) {
      garbage.push_back(item);
    }
  }
}

std::vector<Garbage> unused_files(const install::Context& context, const Strings& wanted_sources) {
  const auto& profile = context.profile;
  std::vector<Garbage> garbage;
  for (const auto& path : source::ArchiveCache(profile.cache).unused(k_cache_age, wanted_sources)) {
    garbage.push_back({.what = "download", .path = path});
  }
  for (const auto& path : os::expand_glob(install::logs_directory(profile.cache), "*-2*T[0-2]*-[0-9]*")) {
    if (os::is_older_than(path, k_cache_age)) {
      garbage.push_back({.what = "logs", .path = path});
    }
  }
  for (const auto& path : cache::ArchiveStore::of_binaries(profile, context.progress).surplus()) {
    garbage.push_back({.what = "binaries", .path = path});
  }
  for (const auto& path : cache::ArchiveStore::of_objects(profile, context.progress).surplus()) {
    garbage.push_back({.what = "objects", .path = path});
  }
  for (const auto& directory :
       {profile.shared_directory(), node_check_directory(profile.root), profile.cache / "bisect-v1"}) {
    for (const auto& path : os::list_directory(directory)) {
      if (os::is_older_than(path, k_cache_age)) {
        garbage.push_back({.what = "job", .path = path});
      }
    }
  }
  auto scratch = os::scratch_candidates(context.environment);
  append_unique(scratch, profile.build.directory.empty() ? scratch.front() : profile.build.directory);
  for (const auto& parent : scratch) {
    for (const auto& path : os::abandoned_scratch(parent)) {
      garbage.push_back({.what = "scratch", .path = path});
    }
  }
  return garbage;
}

} // namespace

std::vector<Garbage> collect_garbage(const install::Context& context, bool dry_run) {
  std::vector<Garbage> garbage;
  const auto start = std::chrono::system_clock::now();
  Needed needed{.sources = sync::locked_checksums(context)};
  for (const auto& name : store::installed_names(context.profile.root)) {
    try {
      collect_generations(context, name, dry_run, garbage, needed);
    } catch (const Error& error) {
      needed.complete = false;
      if (error.diagnostic().id == "not-writable") {
        throw;
      }
      context.progress.finding(
          {.id = error.diagnostic().id,
           .cause = fmt::format("`{}` is left alone: {}", name, error.what()),
           .fix = error.diagnostic().code == ExitCode::busy ? "run gc again later" : error.diagnostic().hint});
    }
  }
  append(needed.prefixes, remote::BuildJob::prefixes_in_use(context.profile.shared_directory()));
  collect_libraries(context, needed, start, dry_run, garbage);
  for (auto item : unused_files(context, needed.sources)) {
    try {
      item.bytes = size_of(item.path);
      if (!dry_run) {
        item.what == "scratch" ? os::discard_scratch(item.path) : os::remove_tree(item.path);
      }
      garbage.push_back(item);
    } catch (const fs::filesystem_error& error) {
      context.report(os::is_present(item.path) ? Findings{store::as_warning(error)} : Findings{});
    }
  }
  return garbage;
}

} // namespace ompiup::manage
