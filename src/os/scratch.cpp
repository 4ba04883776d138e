#include "os/scratch.hpp"

#include "base/error.hpp"
#include "os/files.hpp"

namespace ompiup::os {
namespace {

constexpr const char* k_scratch_stem = "ompiup-scratch-";
constexpr const char* k_owner_lock = ".owner";

} // namespace

Paths scratch_candidates(const Environment& environment) {
  auto candidates = environment.paths("TMPDIR");
  append_unique(candidates, "/tmp");
  append_unique(candidates, "/var/tmp");
  return candidates;
}

Scratch::Scratch(const fs::path& parent) : m_directory(parent, k_scratch_stem) {
  fs::permissions(path(), fs::owner_all);
  m_lock = Lock::acquire(path() / k_owner_lock, nullptr);
}

Paths abandoned_scratch(const fs::path& parent) {
  Paths abandoned;
  for (const auto& entry : list_directory(parent)) {
    const auto status = entry.filename().string().starts_with(k_scratch_stem) ? link_status(entry) : std::nullopt;
    if (!status || !S_ISDIR(status->st_mode) || status->st_uid != geteuid()) {
      continue;
    }
    // An owner signs the lock once it has it. Until then only age tells a dead owner from one that is starting.
    const bool claimed = !try_read(entry / k_owner_lock).value_or("").empty();
    try {
      if (claimed ? Lock::try_acquire(entry / k_owner_lock) != nullptr : is_older_than(entry, std::chrono::hours(1))) {
        abandoned.push_back(entry);
      }
    } catch (const Error&) { // NOLINT(bugprone-empty-catch): its owner removed it just now
    }
  }
  return abandoned;
}

} // namespace ompiup::os
