#include "store/hand_edits.hpp"

#include "os/files.hpp"
#include "os/hash.hpp"
#include "os/tree.hpp"
#include "store/module_links.hpp"
#include "tree/manifest.hpp"
#include "tree/parameter_file.hpp"

namespace ompiup::store {

namespace {

std::string digest_of_entry(const fs::path& file) {
  const auto target = os::link_target(file).string();
  return target + (os::is_file(file) ? os::hash_file(file) : "");
}

// The settings in a parameter file of the live tree that someone added by hand, and that `next` does not have.
Strings settings_lost(const Generation& live, const Generation& next, const fs::path& file) {
  const auto kept = tree::parse_parameter_file(os::try_read(next.path / file).value_or(""));
  Strings lost;
  for (const auto& [name, value] : tree::parse_parameter_file(os::try_read(live.path / file).value_or(""))) {
    const auto* written = find_named(live.record.plan.mca, name);
    const bool is_planned = written != nullptr && written->value == value && !written->carried;
    if (!is_planned && !(kept.contains(name) && kept.at(name) == value)) {
      lost.push_back(fmt::format("{} = {}", name, value));
    }
  }
  return lost;
}

// The files in which the live tree has hand edits that were carried into it, and that `next` lacks.
Paths carried_earlier(const Generation& live, const Generation& next) {
  auto files = live.record.carried_files;
  std::erase_if(files, [&](const fs::path& file) {
    return !os::is_present(live.path / file) || digest_of_entry(live.path / file) == digest_of_entry(next.path / file);
  });
  for (const auto& parameter : live.record.plan.mca) {
    if (const auto file = tree::k_settings / parameter.file;
        parameter.carried && !settings_lost(live, next, file).empty()) {
      append_unique(files, file);
    }
  }
  return files;
}

} // namespace

fs::path place_to_keep(const fs::path& file, const fs::path& wanted) {
  auto place = wanted;
  for (int count = 2; os::is_present(place) && digest_of_entry(place) != digest_of_entry(file); ++count) {
    place = fmt::format("{}.{}", wanted, count);
  }
  return place;
}

Strings settings_digests(const fs::path& tree) {
  Strings digests;
  for (const auto& file : tree::Manifest().added_or_changed(tree, tree::k_settings)) {
    digests.push_back(os::sha256(digest_of_entry(tree / file)));
  }
  return digests;
}

Paths hand_made_files(const Generation& generation) {
  const auto manifest = tree::Manifest::read(generation.path);
  if (!manifest && generation.record.status != Record::Status::adopted) {
    throw Error(ExitCode::failure, "damaged-record", fmt::format("the manifest of `{}` is missing", generation.path),
                "nothing was deleted, since ompiup cannot tell which files are its own; restore it, or delete that "
                "tree yourself");
  }
  auto files = manifest ? manifest->added_or_changed(generation.path) : Paths{};
  for (const auto& [file, sha256] : generation.record.module_sums) {
    if (os::is_file(generation.path / file) && os::hash_file(generation.path / file) != sha256) {
      files.emplace_back(file);
    }
  }
  // An editor's backup of a module file, or a note, lands beside ompiup's own.
  for (const auto& entry : os::list_directory(generation.path / tree::k_metadata)) {
    const auto name = entry.filename().string();
    if (contains(Strings{"record.json", "manifest.json", "module.lua", "module.tcl", "logs", "mpi", "programs"},
                 name)) {
      continue;
    }
    if (os::is_link(entry) || !os::is_dir(entry)) {
      files.push_back(tree::k_metadata / name);
      continue;
    }
    for (const auto& file : tree::Manifest().added_or_changed(entry)) {
      files.push_back(tree::k_metadata / name / file);
    }
  }
  return files;
}

fs::path keep_directory(const Slot& slot, const Record& record) {
  return slot.root() / ".store/.kept" /
         fmt::format("{}@{}-{}", slot.name(), record.generation, replace_all(record.created, ":", ""));
}

Findings files_not_inherited(const Generation& live, const Paths& hand_made) {
  constexpr std::size_t k_shown = 10;
  Finding finding{
      .id = "not-inherited",
      .cause =
          fmt::format("files were added to or changed in `{}` by hand, and the next tree inherits none", live.path),
      .fix = fmt::format("add them again if they are needed; they stay in {}, and later in the root's .store/.kept",
                         live.label())};
  for (const auto& file : hand_made) {
    if (!is_within(file, tree::k_metadata) && !is_within(file, tree::k_settings) && finding.evidence.size() < k_shown) {
      finding.evidence.push_back(file.string());
    }
  }
  return finding.evidence.empty() ? Findings{} : Findings{finding};
}

Findings keep_hand_edits(const Slot& slot, const Generation& live, const Generation& next) {
  const auto kept = keep_directory(slot, live.record);
  Finding modules{.id = "hand-edit",
                  .cause =
                      fmt::format("the module of {} was edited by hand, and each generation has its own", live.label()),
                  .fix = "put variables under `modules: {env: {NAME: value}}` in the profile; for more, copy the "
                         "template (docs/recipes.md)"};
  Finding carried{.id = "hand-edit",
                  .severity = Severity::notice,
                  .cause = fmt::format("files in `{}` were edited by hand", live.path / "etc")};
  Finding dropped{.id = "hand-edit",
                  .cause =
                      fmt::format("{} lacks edits that were made by hand in `{}`, so those are no longer in effect",
                                  next.label(), live.path / "etc"),
                  .fix = "put parameters under `mca` in the profile, and install again"};
  const auto keep = [&](Finding& finding, const fs::path& file, const fs::path& wanted) {
    const auto copy = place_to_keep(file, wanted);
    os::make_parents_like(file, copy);
    os::copy_entry(file, copy);
    finding.evidence.push_back(fmt::format("kept as {}", copy));
  };
  // A generation takes the live one's edits with it when it is made, and none that come later.
  const auto was_carried = [&](const fs::path& file) {
    return next.number() > live.number() &&
           contains(next.record.settings_seen, os::sha256(digest_of_entry(live.path / file)));
  };
  const auto hand_made = hand_made_files(live);
  auto edited = hand_made;
  for (const auto& file : carried_earlier(live, next)) {
    if (!was_carried(file)) {
      append_unique(edited, file);
    }
  }
  for (const auto& file : edited) {
    if (live.record.module_sums.contains(file.string())) {
      keep(modules, live.path / file, kept / file);
    } else if (is_within(file, tree::k_settings) && was_carried(file)) {
      keep(carried, live.path / file, kept / file);
    } else if (is_within(file, tree::k_settings)) {
      if (tree::is_parameter_file(file)) {
        append(dropped.evidence, settings_lost(live, next, file));
      }
      keep(dropped, live.path / file, kept / file);
    }
  }
  for (const auto& link : module_links(live.record.plan)) {
    if (link.is_replaced()) {
      keep(modules, link.path, kept / "modulefiles" / link.path.filename());
    }
  }
  Findings findings{modules, carried, dropped};
  std::erase_if(findings, [](const Finding& finding) { return finding.evidence.empty(); });
  append(findings, files_not_inherited(live, hand_made));
  return findings;
}

} // namespace ompiup::store
