#include "os/scratch.hpp"

#include "base/error.hpp"
#include "os/files.hpp"
#include "os/hash.hpp"
#include "os/host.hpp"

#include <mutex>
#include <set>

namespace ompiup::os {
namespace {

constexpr const char* k_scratch_stem = "ompiup-scratch-";
constexpr const char* k_owner_lock = ".owner";

// A record lock does not keep its own process out, and is lost when that process so much as reads the file.
std::mutex g_own_scratch_mutex;
std::set<fs::path> g_own_scratch;

bool is_own_scratch(const fs::path& directory) {
  const std::lock_guard lock(g_own_scratch_mutex);
  return g_own_scratch.contains(real_path(directory));
}

Strings repeatable_endings() {
  constexpr int k_repeatable_names = 64;
  Strings endings;
  for (int turn = 0; turn < k_repeatable_names; ++turn) {
    endings.push_back(sha256(fmt::format("{} {}", geteuid(), turn)).substr(0, 8));
  }
  return endings;
}

} // namespace

Paths scratch_candidates(const Environment& environment) {
  auto candidates = environment.paths("TMPDIR");
  append_unique(candidates, "/tmp");
  append_unique(candidates, "/var/tmp");
  return candidates;
}

fs::path small_scratch_parent(const Environment& environment) {
  constexpr std::size_t k_longest = 24;
  auto candidates = scratch_candidates(environment);
  candidates.push_back(environment.home());
  std::erase_if(candidates, [](const fs::path& directory) {
    return !can_write_in(directory) || !volume_of(directory).runs_programs;
  });
  std::ranges::stable_partition(candidates, [](const fs::path& directory) { return directory.size() <= k_longest; });
  return candidates.empty() ? "/tmp" : candidates.front();
}

Scratch::Scratch(const fs::path& parent, Name name)
    : m_directory(parent, k_scratch_stem, name == Name::repeatable ? repeatable_endings() : Strings{}) {
  fs::permissions(path(), fs::owner_all);
  m_lock = Lock::acquire(path() / k_owner_lock, nullptr);
  const std::lock_guard lock(g_own_scratch_mutex);
  g_own_scratch.insert(real_path(path()));
}

// It gives up its name while it still has the lock, or it might remove the next owner's files.
Scratch::~Scratch() {
  const std::lock_guard lock(g_own_scratch_mutex);
  g_own_scratch.erase(real_path(path()));
  m_directory.rename(k_scratch_stem + fs::unique_path("%%%%%%%%").string());
}

Paths abandoned_scratch(const fs::path& parent) {
  Paths abandoned;
  for (const auto& entry : list_directory(parent)) {
    const auto status = entry.filename().string().starts_with(k_scratch_stem) ? link_status(entry) : std::nullopt;
    if (!status || !S_ISDIR(status->st_mode) || status->st_uid != geteuid() || is_own_scratch(entry)) {
      continue;
    }
    // An owner signs the lock once it has it. Until then only age tells a dead owner from one that is starting.
    const bool claimed = !try_read(entry / k_owner_lock).value_or("").empty();
    if (claimed ? !Lock::is_held(entry / k_owner_lock) : is_older_than(entry, std::chrono::hours(1))) {
      abandoned.push_back(entry);
    }
  }
  return abandoned;
}

void discard_scratch(const fs::path& directory) {
  const auto identity = [&] {
    const auto status = link_status(directory / k_owner_lock);
    return status ? status->st_ino : 0;
  };
  try {
    const auto before = identity();
    const auto lock = Lock::try_acquire(directory / k_owner_lock);
    if (lock && (before == 0 || identity() == before)) {
      // A killed run's compilers may not have noticed yet, and must not hold up the name.
      const TemporaryDirectory grave(directory.parent_path(), k_scratch_stem);
      fs::rename(directory, grave.path());
    }
  } catch (const std::exception&) { // NOLINT(bugprone-empty-catch): another run was quicker
  }
}

} // namespace ompiup::os
