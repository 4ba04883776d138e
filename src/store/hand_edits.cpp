#include "store/hand_edits.hpp"

#include "inspect/manifest.hpp"
#include "os/files.hpp"
#include "os/hash.hpp"
#include "os/tree.hpp"
#include "store/module_links.hpp"

namespace ompiup::store {

Paths hand_made_files(const Generation& generation) {
  const auto manifest = inspect::Manifest::read(generation.path);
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

Findings keep_hand_edits(const Slot& slot, const Generation& live) {
  const auto kept = keep_directory(slot, live.record);
  Finding modules{.id = "hand-edit",
                  .cause =
                      fmt::format("the module of {} was edited by hand, and each generation has its own", live.label()),
                  .fix = "put variables under `modules: {env: {NAME: value}}` in the profile; for more, copy the "
                         "template (docs/recipes.md)"};
  Finding settings{.id = "hand-edit",
                   .severity = Severity::notice,
                   .cause = fmt::format("files in `{}` were edited by hand", live.path / "etc"),
                   .fix = "put parameters under `mca` in the profile"};
  Finding others{
      .id = "not-inherited",
      .cause =
          fmt::format("files were added to or changed in `{}` by hand, and the next tree inherits none", live.path),
      .fix = fmt::format("add them again if they are needed; they stay in {}, and later in `{}`", live.label(), kept)};
  const auto keep = [&](Finding& finding, const fs::path& file, const fs::path& copy) {
    os::copy_entry(file, copy);
    finding.evidence.push_back(fmt::format("kept as {}", copy));
  };

  for (const auto& file : hand_made_files(live)) {
    if (is_within(file, inspect::k_metadata) || is_within(file, "etc")) {
      keep(is_within(file, "etc") ? settings : modules, live.path / file, kept / file);
    } else if (others.evidence.size() < 10) {
      others.evidence.push_back(file.string());
    }
  }
  for (const auto& link : module_links(live.record.plan)) {
    if (os::is_present(link.path) && !link.is_in_place()) {
      keep(modules, link.path, kept / "modulefiles" / link.path.filename());
    }
  }
  Findings findings{modules, settings, others};
  std::erase_if(findings, [](const Finding& finding) { return finding.evidence.empty(); });
  return findings;
}

} // namespace ompiup::store
