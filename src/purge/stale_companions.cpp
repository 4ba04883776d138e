#include "purge/stale_companions.hpp"

#include "os/files.hpp"

namespace ompiup::purge {
namespace {

void judge_bundle_directories(Survey& survey, const Evidence& evidence) {
  for (const auto& [pattern, directory] : evidence.tree.bundled_directories) {
    for (const auto& libdir : survey.libdirs) {
      const TreeFile* stale = nullptr;
      bool any_stays = false;
      for (const auto& file : survey.files) {
        if (file.libdir == libdir && file.is_shared_library() && matches_glob(file.name, pattern)) {
          any_stays = any_stays || file.stays();
          stale = &file;
        }
      }
      for (auto& file : survey.files) {
        if (stale != nullptr && !any_stays && file.libdir == libdir && file.directory == directory) {
          file.mark_stale(fmt::format("it belongs to `{}`, which is stale", stale->name));
        }
      }
    }
  }
}

void judge_dependants(Survey& survey, const Evidence& evidence) {
  for (auto& file : survey.files) {
    if (file.is_link() || !file.stays()) {
      continue;
    }
    const auto lost = survey.lost_library(file);
    if (lost.empty()) {
      continue;
    }
    if (file.role == Role::program || matches_any_glob(file.name, evidence.recipe.own_extras)) {
      file.mark_stale(fmt::format("it needs `{}`, which is stale", lost));
    } else if (file.doubt.empty()) {
      file.doubt = fmt::format("it needs `{}`, which is stale; rebuild it", lost);
    }
  }
}

// Returns the library that stays and has the link's name as its soname, or null if there is none.
const TreeFile* new_target_of(const Survey& survey, const TreeFile& link) {
  const auto found = std::ranges::find_if(survey.files, [&](const TreeFile& file) {
    return file.is_shared_library() && file.stays() && file.path.parent_path() == link.path.parent_path() &&
           file.linkage->soname == link.name;
  });
  return found == survey.files.end() ? nullptr : &*found;
}

std::map<fs::path, fs::path> judge_links(Survey& survey) {
  std::map<fs::path, fs::path> repointed;
  for (const auto& link : survey.files) {
    if (!link.is_link()) {
      continue;
    }
    const auto* target = survey.find(link.content);
    const bool target_is_stale = target != nullptr && !target->stays();
    // A link dangles where someone has deleted the stale library by hand.
    const bool dangles = link.role == Role::own_library && !os::is_file(survey.prefix / link.path);
    if (!target_is_stale && !dangles) {
      continue;
    }
    if (const auto* new_target = new_target_of(survey, link)) {
      repointed[link.path] = new_target->name;
    }
  }
  for (auto& link : survey.files) {
    if (!link.is_link()) {
      continue;
    }
    const auto* target = survey.find(link.content);
    const auto next = link.path.parent_path() / os::link_target(survey.prefix / link.path);
    if (target != nullptr && !target->stays() && !repointed.contains(link.path) && !repointed.contains(next)) {
      link.mark_stale(fmt::format("it is a link to `{}`, which is stale", target->name));
    }
  }
  return repointed;
}

void judge_archives(Survey& survey) {
  // A `.la` file is stale if its `.so` is. A `.a` file is stale if its `.la` is, because the `.la` shows that both
  // came with the stale shared library.
  for (const auto& [extension, leader_extension] : {std::pair{".la", ".so"}, std::pair{".a", ".la"}}) {
    for (auto& file : survey.files) {
      if (file.path.extension() != extension) {
        continue;
      }
      const auto* leader = survey.find(fs::path(file.path).replace_extension(leader_extension));
      if (leader == nullptr || leader->stays()) {
        continue;
      }
      // A later static build rewrites the archive, and leaves the shared library alone.
      const bool static_only = !file.is_link() && file.path.extension() == ".la" &&
                               has_text(os::try_read(survey.prefix / file.path).value_or(""), "\ndlname=''");
      if (!static_only) {
        file.mark_stale(fmt::format("it goes with `{}`", leader->name));
      }
    }
  }
}

} // namespace

std::map<fs::path, fs::path> judge_companions(Survey& survey, const Evidence& evidence) {
  judge_bundle_directories(survey, evidence);
  judge_dependants(survey, evidence);
  auto repointed = judge_links(survey);
  judge_archives(survey);
  return repointed;
}

} // namespace ompiup::purge
