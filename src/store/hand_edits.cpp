#include "store/hand_edits.hpp"

#include "os/files.hpp"
#include "os/hash.hpp"
#include "os/tree.hpp"
#include "store/module_links.hpp"
#include "tree/manifest.hpp"

namespace ompiup::store {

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
    if (!is_within(file, tree::k_metadata) && !is_within(file, "etc") && finding.evidence.size() < k_shown) {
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
  const auto keep = [&](Finding& finding, const fs::path& file, const fs::path& copy) {
    os::copy_entry(file, copy);
    finding.evidence.push_back(fmt::format("kept as {}", copy));
  };
  // A generation takes the live one's edits with it when it is made, and none that come later.
  const auto was_carried = [&](const fs::path& file) {
    const auto edited = os::link_status(live.path / file);
    const auto made = os::link_status(next.path / tree::k_metadata / "record.json");
    return next.number() > live.number() && edited && made &&
           std::pair(edited->st_ctim.tv_sec, edited->st_ctim.tv_nsec) <
               std::pair(made->st_mtim.tv_sec, made->st_mtim.tv_nsec);
  };

  const auto hand_made = hand_made_files(live);
  for (const auto& file : hand_made) {
    if (is_within(file, tree::k_metadata)) {
      keep(modules, live.path / file, kept / file);
    } else if (is_within(file, "etc")) {
      keep(was_carried(file) ? carried : dropped, live.path / file, kept / file);
    }
  }
  for (const auto& link : module_links(live.record.plan)) {
    if (os::is_present(link.path) && !link.is_in_place()) {
      keep(modules, link.path, kept / "modulefiles" / link.path.filename());
    }
  }
  Findings findings{modules, carried, dropped};
  std::erase_if(findings, [](const Finding& finding) { return finding.evidence.empty(); });
  append(findings, files_not_inherited(live, hand_made));
  return findings;
}

} // namespace ompiup::store
