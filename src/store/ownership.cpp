#include "store/ownership.hpp"

#include "os/files.hpp"

namespace ompiup::store {
namespace {

std::uint64_t inode_of_root(const fs::path& root) {
  const auto status = os::link_status(os::real_path(root / ".store"));
  return status ? status->st_ino : 0;
}

// The root that an older record belongs to shows in where its modules are, unless the profile put those elsewhere.
fs::path owner_of(const Record& record) {
  if (!record.root.empty()) {
    return record.root;
  }
  for (auto above = record.plan.modules.directory; above.has_parent_path(); above = above.parent_path()) {
    if (above.filename() == "modulefiles" && os::is_dir(above.parent_path() / ".store" / record.plan.name)) {
      return above.parent_path();
    }
  }
  return {};
}

std::optional<Record> newest_record(const Slot& slot) {
  const auto live = slot.live();
  const auto numbers = slot.shelved_numbers();
  if (!numbers.empty() && (!live || numbers.front() > live->number())) {
    Findings unreadable;
    if (const auto shelved = slot.shelved_generations(unreadable); !shelved.empty()) {
      return shelved.front().record;
    }
  }
  return live ? std::optional(live->record) : std::nullopt;
}

[[noreturn]] void refuse_copy(const Slot& slot, const fs::path& original) {
  throw Error(ExitCode::failure, "copied-root",
              fmt::format("`{}` in `{}` is a copy of the install at `{}`, and changing it would change that one",
                          slot.name(), slot.root(), original),
              "work on the original, or install afresh in an empty root");
}

void require_own_outside_prefix(const Slot& slot, const Record& record) {
  const auto owner = owner_of(record);
  if (owner.empty() || os::real_path(owner) == os::real_path(slot.root())) {
    return;
  }
  const bool is_new_here = !os::is_dir(slot.home());
  const bool is_same_directory = record.root_inode == inode_of_root(slot.root());
  if (os::is_dir(owner / ".store")) {
    if (Slot(owner, slot.name()).prefix() != slot.prefix()) {
      return; // that root has let go of it
    }
    if (is_new_here) {
      throw Error(ExitCode::cannot_build, "prefix-taken",
                  fmt::format("`{}` belongs to the root `{}`", slot.prefix(), owner),
                  "name that root with --root, or choose another --prefix");
    }
    // One directory may be mounted in two places.
    boost::system::error_code unknown;
    if (!fs::equivalent(owner, slot.root(), unknown)) {
      refuse_copy(slot, slot.prefix());
    }
  } else if (!is_new_here && !is_same_directory) {
    throw Error(
        ExitCode::failure, "copied-root",
        fmt::format("`{}` belongs to the root `{}`, which cannot be seen from here", slot.prefix(), owner),
        fmt::format("work on that root; if it has moved here for good, `ln -s {} {}` says so", slot.root(), owner));
  }
}

} // namespace

void mark_owner(Record& record, const fs::path& root) {
  record.root = os::real_path(root);
  record.root_inode = inode_of_root(root);
}

void require_ownership(const Slot& slot) {
  const auto record = newest_record(slot);
  if (!record) {
    return;
  }
  const auto& prefix = record->plan.prefix;
  if (!record->package.empty()) {
    throw Error(ExitCode::cannot_build, "prefix-taken",
                fmt::format("`{}` belongs to the system package {}", prefix, record->package),
                "change it with the package manager, or choose another --name");
  }
  const bool original_is_elsewhere = os::is_present(prefix) && os::real_path(prefix) != os::real_path(slot.prefix());
  if (original_is_elsewhere || record->plan.name != slot.name()) {
    refuse_copy(slot, prefix);
  }
  if (!slot.is_in_root()) {
    require_own_outside_prefix(slot, *record);
  }
}

} // namespace ompiup::store
