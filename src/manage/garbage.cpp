#include "manage/garbage.hpp"

#include "cache/archive_store.hpp"
#include "install/compile.hpp"
#include "install/lookup.hpp"
#include "install/recorded_profile.hpp"
#include "manage/verification.hpp"
#include "os/files.hpp"
#include "os/mounts.hpp"
#include "os/scratch.hpp"
#include "remote/build_job.hpp"
#include "source/archive_cache.hpp"
#include "source/claims.hpp"
#include "store/discard.hpp"
#include "store/libraries.hpp"
#include "store/retention.hpp"
#include "store/writer.hpp"

namespace ompiup::manage {
namespace {

using Kind = Garbage::Kind;

constexpr std::chrono::hours k_cache_age{30 * 24};

std::uint64_t size_of(const fs::path& path) { return os::is_dir(path) ? os::tree_size(path) : fs::file_size(path); }

// An install that `sync` made has the `keep` of its entry. Where the profile does not list it, it keeps what it had.
std::optional<int> keep_of_profile(const install::Context& context, const store::Record& record) {
  if (!record.flags.listed) {
    return context.profiles.resolve(record.plan.version).keep;
  }
  std::optional<int> largest;
  for (const auto& profile : install::listed_profiles(context, record)) {
    largest = std::max(largest, profile.keep);
  }
  return largest;
}

class Collector {
public:
  Collector(const install::Context& context, bool dry_run)
      : m_context(context), m_profile(context.profile), m_dry_run(dry_run) {}

  std::vector<Garbage> collect() {
    for (const auto& name : store::installed_names(m_profile.root)) {
      collect_name_or_warn(name);
    }
    for (const auto& name : store::names_with_remains(m_profile.root)) {
      collect_remains(store::Slot(m_profile.root, name));
    }
    note_users_without_a_name();
    if (m_knows_every_user) {
      collect_libraries();
      collect_downloads();
    }
    collect_cache();
    collect_scratch();
    return m_garbage;
  }

private:
  void collect_name_or_warn(const std::string& name) {
    try {
      collect_name(store::Slot(m_profile.root, name));
    } catch (const Error& error) {
      const auto& problem = error.diagnostic();
      if (problem.id == "not-writable") {
        throw;
      }
      m_knows_every_user = false;
      m_context.progress.finding(
          {.id = problem.id,
           .cause = fmt::format("`{}` is left alone, and so is every library and download: {}", name, problem.message),
           .fix = problem.code == ExitCode::busy ? "run gc again later" : problem.hint});
    }
  }

  void collect_name(const store::Slot& slot) {
    if (slot.is_out_of_sight()) {
      throw Error(install::out_of_sight(slot));
    }
    store::require_changeable(slot);
    std::vector<Garbage> litter;
    std::optional<store::Writer> writer;
    const bool is_busy = os::Lock::is_held(slot.lock_file());
    if (is_busy && m_dry_run) {
      throw Error(ExitCode::busy, "busy", "another run is changing it", "");
    }
    if (!is_busy) {
      add_measured(litter, Kind::scratch, store::shelf_litter(slot));
    }
    if (!m_dry_run) {
      writer.emplace(slot.root(), slot.name(), false, m_context.progress); // which sweeps the litter
    }
    append(m_garbage, litter);

    const auto contents = (writer ? writer->slot() : slot).contents();
    const auto keep = contents.live ? keep_of_profile(m_context, contents.live->record) : m_profile.keep;
    auto staying = contents.generations();
    for (const auto& generation : store::surplus(contents, keep.value_or(contents.state.keep), 0, m_context.progress)) {
      const Garbage item{.path = generation.path, .bytes = size_of(generation.path), .generation = generation.label()};
      if (!writer || !writer->prune({generation}).empty()) {
        m_garbage.push_back(item);
        std::erase_if(staying, [&](const store::Generation& each) { return each.number() == generation.number(); });
      }
    }
    for (const auto& generation : staying) {
      note_user(generation.record);
    }
    m_knows_every_user = m_knows_every_user && contents.unreadable.empty();
  }

  void collect_remains(const store::Slot& slot) {
    std::vector<Garbage> remains;
    add_measured(remains, Kind::scratch, store::remains_of(slot));
    try {
      if (!m_dry_run) {
        const store::Writer lock(slot.root(), slot.name(), false, m_context.progress);
        store::delete_remains(slot);
      }
      append(m_garbage, remains);
    } catch (const std::exception& exception) {
      m_context.progress.finding(store::as_warning(exception));
    }
  }

  void note_user(const store::Record& record) {
    m_needed_sources.push_back(record.source_sha256);
    m_builds.push_back(record.plan.build);
  }

  // Builds in Slurm jobs, copies of installs, and the profile's lock.
  void note_users_without_a_name() {
    append(m_builds, remote::BuildJob::builds_in(m_profile.shared_directory()));
    for (const auto& tree : os::list_directory(m_profile.root)) {
      if (store::is_copied_tree(m_profile.root, tree.filename().string())) {
        note_user(store::Record::read(tree));
      }
    }
    if (const auto file = m_context.profiles.own_file(); !file.empty()) {
      append(m_needed_sources, source::sums_in_lock(file.parent_path() / profile::LockFile::k_name));
    }
  }

  // An install claims its library under its name's lock, so either that name was busy or the claim came after the
  // start.
  void collect_libraries() {
    for (const auto& prefix : store::unused_libraries(m_profile.root, m_builds, m_context.progress)) {
      const Garbage item{.kind = Kind::library, .path = prefix, .bytes = size_of(prefix)};
      if (m_dry_run || store::LibraryWriter(m_profile.root, prefix, m_context.wait, m_context.progress)
                           .remove_if_unclaimed(m_start)) {
        m_garbage.push_back(item);
      }
    }
  }

  void collect_downloads() {
    if (auto wanted = source::claimed_downloads(m_profile.cache, m_profile.root, m_context.progress)) {
      append(*wanted, m_needed_sources);
      remove(Kind::download, source::ArchiveCache(m_profile.cache).unused(k_cache_age, *wanted));
    }
  }

  // Only what has a name that ompiup gives is its own.
  static Paths old_entries(const fs::path& directory, const std::string& name) {
    const Pattern pattern(name);
    auto entries = os::list_directory(directory);
    std::erase_if(entries, [&](const fs::path& entry) {
      return !pattern.matches(entry.filename().string()) || !os::is_older_than(entry, k_cache_age);
    });
    return entries;
  }

  void collect_cache() {
    remove(Kind::logs, old_entries(install::logs_directory(m_profile.cache), R"(.+-\d{8}T\d{6}-\d+)"));
    remove(Kind::binaries, cache::ArchiveStore::of_binaries(m_profile, m_context.progress).surplus());
    remove(Kind::objects, cache::ArchiveStore::of_objects(m_profile, m_context.progress).surplus());
    const std::string job = R"(ompiup-.+-[0-9a-f]{12}(?:-plain)?|(?:check|probe)-[0-9a-f]{8})";
    remove(Kind::job, old_entries(m_profile.shared_directory(), job));
    remove(Kind::job, old_entries(node_check_directory(m_profile.root), job));
    remove(Kind::job, old_entries(m_profile.cache / "bisect-v1", "[0-9a-f]{12}"));
  }

  void collect_scratch() {
    auto parents = os::scratch_candidates(m_context.environment);
    if (!m_profile.build.directory.empty()) {
      append_unique(parents, m_profile.build.directory);
    }
    for (const auto& parent : parents) {
      remove(Kind::scratch, os::abandoned_scratch(parent));
    }
  }

  void remove(Kind kind, const Paths& paths) {
    std::vector<Garbage> items;
    add_measured(items, kind, paths);
    for (const auto& item : items) {
      try {
        if (!m_dry_run && kind == Kind::scratch) {
          os::discard_scratch(item.path);
        } else if (!m_dry_run) {
          os::remove_tree(item.path);
        }
        m_garbage.push_back(item);
      } catch (const std::exception& exception) {
        warn_unless_gone(item.path, exception);
      }
    }
  }

  void add_measured(std::vector<Garbage>& items, Kind kind, const Paths& paths) const {
    for (const auto& path : paths) {
      try {
        os::require_no_mounts(path);
        items.push_back({.kind = kind, .path = path, .bytes = size_of(path)});
      } catch (const std::exception& exception) {
        warn_unless_gone(path, exception);
      }
    }
  }

  // Another run may have been quicker.
  void warn_unless_gone(const fs::path& path, const std::exception& exception) const {
    if (os::is_present(path)) {
      m_context.progress.finding(store::as_warning(exception));
    }
  }

  const install::Context& m_context;
  const profile::Profile& m_profile;
  bool m_dry_run;
  std::chrono::system_clock::time_point m_start = std::chrono::system_clock::now();
  std::vector<Garbage> m_garbage;

  // What the generations that stay still need. Whatever one that cannot be seen might need counts as in use.
  Strings m_needed_sources;
  std::vector<plan::Build> m_builds;
  bool m_knows_every_user = true;
};

} // namespace

std::string Garbage::what() const {
  constexpr std::array k_names{"", "library", "download", "logs", "binaries", "objects", "job", "scratch"};
  return kind == Kind::generation ? generation : k_names.at(static_cast<std::size_t>(kind));
}

std::vector<Garbage> collect_garbage(const install::Context& context, bool dry_run) {
  return Collector(context, dry_run).collect();
}

} // namespace ompiup::manage
