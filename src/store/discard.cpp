#include "store/discard.hpp"

#include "os/files.hpp"
#include "os/mounts.hpp"
#include "os/tree.hpp"
#include "store/default_module.hpp"
#include "store/hand_edits.hpp"
#include "store/module_links.hpp"
#include "tree/manifest.hpp"

#include <boost/filesystem/exception.hpp>

namespace ompiup::store {
namespace {

// A tree is first "retired", while its manifest is still needed, and then "condemned", when nothing in it is.
constexpr const char* k_retired_stem = ".retired-";
constexpr const char* k_condemned_stem = ".condemned-";
// In the home of a removed name, a link to a shelf outside the root that could not be emptied.
constexpr const char* k_last_shelf = ".last-shelf";

void condemn(const Slot& slot, const fs::path& path, int number) {
  const auto condemned = slot.shelf() / fmt::format("{}{}", k_condemned_stem, number);
  os::remove_tree(condemned);
  fs::rename(path, condemned);
  // NFS keeps a file that a running job has open, and with it the directory. A later sweep takes that.
  try {
    os::remove_tree(condemned);
  } catch (const fs::filesystem_error&) { // NOLINT(bugprone-empty-catch)
  }
}

void delete_retired(const Slot& slot, const fs::path& retired, Progress& progress) {
  os::require_no_mounts(retired);
  const Generation generation{.path = retired, .record = Record::read(retired)};
  const auto kept = keep_directory(slot, generation.record);
  std::size_t saved = 0;
  for (const auto& file : hand_made_files(generation)) {
    const auto place = place_to_keep(retired / file, kept / file);
    if (os::is_present(place)) {
      continue;
    }
    ++saved;
    os::make_parents_like(retired / file, place);
    boost::system::error_code other_file_system;
    fs::rename(retired / file, place, other_file_system);
    if (other_file_system) {
      os::copy_entry(retired / file, place);
      os::sync_tree(kept);
    }
  }
  if (saved > 0) {
    progress.finding({.id = "hand-edit",
                      .severity = Severity::notice,
                      .cause = fmt::format("{} held {} that ompiup did not make; see `{}`", generation.label(),
                                           counted(saved, "file"), kept)});
  }
  condemn(slot, retired, generation.number());
}

void hand_back(const Slot& slot, const Generation& generation, Progress& progress) {
  // Back at the prefix, it would be what users' programs load, although its admin just asked for nothing to be there.
  auto place = generation.path;
  if (!generation.live) {
    place = fmt::format("{}.before-ompiup", slot.prefix());
    for (int count = 2; os::is_present(place); ++count) {
      place = fmt::format("{}.before-ompiup.{}", slot.prefix(), count);
    }
    fs::rename(generation.path, place);
  }
  condemn(slot, place / tree::k_metadata, generation.number());
  progress.finding(
      {.id = "adopted-tree-kept",
       .severity = Severity::notice,
       .cause = fmt::format("the tree that was built by hand is not ompiup's to delete; it is in `{}`", place)});
}

std::vector<Generation> all_generations(const Slot& slot) {
  std::vector<Generation> generations;
  if (auto live = slot.live()) {
    generations.push_back(*live);
  }
  for (const int number : slot.shelved_numbers()) {
    generations.push_back(slot.generation(number));
  }
  return generations;
}

} // namespace

void discard(const Slot& slot, const Generation& generation, Progress& progress) {
  tree::Manifest::read(generation.path); // a damaged one stops this while the tree is still in its place
  const auto retired = slot.shelf() / fmt::format("{}{}", k_retired_stem, generation.number());
  fs::rename(generation.path, retired);
  os::sync_directory(generation.path.parent_path());
  delete_retired(slot, retired, progress);
}

Paths shelf_litter(const Slot& slot) {
  Paths litter;
  for (const char* stem : {k_retired_stem, k_condemned_stem, k_staging_stem}) {
    append(litter, os::expand_glob(slot.shelf(), fmt::format("{}*", stem)));
  }
  return litter;
}

void sweep_shelf(const Slot& slot, Progress& progress) {
  for (const auto& entry : shelf_litter(slot)) {
    try {
      if (entry.filename().string().starts_with(k_retired_stem)) {
        delete_retired(slot, entry, progress);
      } else {
        os::remove_tree(entry);
      }
    } catch (const std::exception& exception) {
      progress.finding(as_warning(exception)); // litter must not stand in the way of the command
    }
  }
}

void remove_by_journal(const Slot& slot, Progress& progress) {
  // Whatever is damaged shows here, before anything is touched.
  for (const auto& generation : all_generations(slot)) {
    os::require_no_mounts(generation.path);
    hand_made_files(generation);
  }
  if (!os::is_present(slot.state_file())) {
    fs::create_directories(slot.home());
    slot.state().write(slot.state_file());
  }
  fs::rename(slot.state_file(), slot.removal_file()); // needs no free space
  os::sync_directory(slot.home());
  finish_removal(slot, progress);
}

void finish_removal(const Slot& slot, Progress& progress) {
  fs::create_directories(slot.shelf());
  for (const auto& generation : all_generations(slot)) {
    // With the live tree deleted by hand, only the others still know where its links are.
    if (generation.live || !has_metadata(slot.prefix())) {
      withdraw_default(slot.root(), generation.record.plan.modules);
      remove_module_links(module_links(generation.record.plan), {});
      mark_hidden(slot.root(), generation.record.plan.modules, false);
    }
    if (generation.record.status == Record::Status::adopted) {
      hand_back(slot, generation, progress);
    } else {
      discard(slot, generation, progress);
    }
  }
  sweep_shelf(slot, progress);
  if (!slot.is_in_root()) {
    os::remove_empty_directories(slot.shelf(), slot.shelf().parent_path());
    if (os::is_dir(slot.shelf())) {
      os::replace_link(slot.home() / k_last_shelf, slot.shelf());
    }
  }
  for (const auto& file : {os::draft_of(slot.state_file()), os::draft_of(slot.journal_file()), slot.removal_file()}) {
    fs::remove(file);
  }
  os::remove_empty_directories(slot.home(), slot.home().parent_path());
}

Strings names_with_remains(const fs::path& root) {
  Strings names;
  for (const auto& home : os::list_directory(root / ".store")) {
    const bool is_removed = !home.filename().string().starts_with('.') && os::expand_glob(home, "*.json").empty();
    if (is_removed &&
        (os::is_link(home / k_last_shelf) || !os::expand_glob(home, fmt::format("{}*", k_condemned_stem)).empty())) {
      names.push_back(home.filename().string());
    }
  }
  return names;
}

Paths remains_of(const Slot& slot) {
  const auto pattern = fmt::format("{}*", k_condemned_stem);
  auto remains = os::expand_glob(slot.home(), pattern);
  if (const auto shelf = os::link_target(slot.home() / k_last_shelf); !shelf.empty()) {
    append(remains, os::expand_glob(shelf, pattern));
  }
  return remains;
}

void delete_remains(const Slot& slot) {
  std::ranges::for_each(remains_of(slot), os::remove_tree);
  if (const auto shelf = os::link_target(slot.home() / k_last_shelf); !shelf.empty()) {
    os::remove_empty_directories(shelf, shelf.parent_path());
    fs::remove(slot.home() / k_last_shelf);
  }
  os::remove_empty_directories(slot.home(), slot.home().parent_path());
}

} // namespace ompiup::store
