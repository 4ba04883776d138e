#include "store/prefix_rules.hpp"

#include "base/error.hpp"
#include "os/files.hpp"
#include "os/mounts.hpp"

namespace ompiup::store {
namespace {

[[noreturn]] void refuse_prefix(const std::string& id, const std::string& message, const std::string& hint,
                                const Strings& details = {}) {
  throw Error({.code = ExitCode::cannot_build, .id = id, .message = message, .hint = hint, .details = details});
}

// The whole directory is swapped, so anything else in it would vanish from its users' sight.
Strings other_software(const fs::path& prefix, const recipe::TreeRecipe& recipe) {
  Strings others;
  const auto look = [&](const fs::path& directory, Strings known, const Strings& more = {}) {
    append(known, more);
    for (const auto& entry : os::list_directory(prefix / directory)) {
      if (const auto name = entry.filename().string();
          !matches_any_glob(name, known) && !name.starts_with(".ompiup") && others.size() < 8) {
        others.push_back((directory / name).string());
      }
    }
  };
  look({}, recipe.top_level, {"*.log", "*.out", "*.txt", "*.md", "README*", "config.*"}); // an admin's notes
  look("bin", recipe.programs);
  look("sbin", recipe.programs);
  look("lib", recipe.libraries, recipe.library_extras);
  look("lib64", recipe.libraries, recipe.library_extras);
  return others;
}

void check_place(const Slot& slot) {
  const auto prefix = slot.prefix();
  const std::string own_directory =
      "give a directory of its own, such as /opt/openmpi/5.0.7; `ompiup purge PREFIX` cleans a tree where it lies";
  const auto home = os::Environment::current().home();
  if (contains(Paths{"/", "/usr", "/usr/local", "/opt", home, home / ".local"}, prefix) ||
      is_within(slot.root(), prefix)) {
    refuse_prefix("shared-prefix",
                  fmt::format("`{}` is shared with other software, and ompiup replaces a prefix whole", prefix),
                  own_directory);
  }
  if (!slot.is_in_root() && is_within(os::real_path(prefix), os::real_path(slot.root()))) {
    refuse_prefix("bad-prefix",
                  fmt::format("`{}` is inside the root, where an install's directory has its name", prefix),
                  "leave out --prefix, and choose the directory's name with --name");
  }
  for (auto above = prefix.parent_path(); above.has_parent_path(); above = above.parent_path()) {
    if (os::is_file(above / ".ompiup/record.json")) {
      refuse_prefix("bad-prefix", fmt::format("`{}` is inside the install `{}`", prefix, above), own_directory);
    }
  }
  const auto status = os::link_status(prefix);
  const auto parent = os::link_status(os::real_path(prefix.parent_path()));
  if (status && !S_ISDIR(status->st_mode)) {
    refuse_prefix("bad-prefix",
                  fmt::format("`{}` is {}", prefix, S_ISLNK(status->st_mode) ? "a symbolic link" : "not a directory"),
                  "name a real directory, or a new one");
  }
  const bool is_other_device = status && parent && status->st_dev != parent->st_dev;
  if (is_other_device || contains(os::mounts_within(prefix), os::real_path(prefix))) {
    refuse_prefix("bad-prefix", fmt::format("`{}` is a mount point, which cannot be swapped", prefix),
                  "name a directory below it");
  }
}

} // namespace

void check_prefix(const Slot& slot, const fs::path& asked, const recipe::TreeRecipe& recipe) {
  const auto prefix = slot.prefix();
  if (!asked.empty() && os::real_path(asked) != os::real_path(prefix)) {
    refuse_prefix("prefix-differs", fmt::format("`{}` is installed at `{}`, not `{}`", slot.name(), prefix, asked),
                  "choose another --name, or remove that install first");
  }
  check_place(slot);
  slot.require_own_prefix();
  const auto live = slot.live();
  // An adopted tree has no manifest that would show what has been added to it since.
  const bool is_adopted = live && live->record.status == Record::Status::adopted;
  const bool is_unknown = !live && !os::list_directory(prefix).empty();
  if (is_adopted || is_unknown) {
    if (const auto others = other_software(prefix, recipe); !others.empty() || !tree::holds_open_mpi(prefix)) {
      refuse_prefix("shared-prefix",
                    fmt::format("`{}` holds other files than Open MPI's, and ompiup replaces a prefix whole", prefix),
                    "give Open MPI a directory of its own with --prefix or --name; `ompiup purge PREFIX` cleans a tree "
                    "where it lies",
                    others);
    }
    if (!live && asked.empty()) {
      refuse_prefix(
          "prefix-taken", fmt::format("`{}` holds an Open MPI that ompiup did not install", prefix),
          fmt::format("`--prefix {}` replaces it and keeps it for `rollback`; or choose another --name", prefix));
    }
  }
}

} // namespace ompiup::store
