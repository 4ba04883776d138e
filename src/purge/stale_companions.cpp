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
          file.condemn(fmt::format("it belongs to `{}`, which is stale", stale->name));
        }
      }
    }
  }
}

void judge_dependants(Survey& survey, const Evidence& evidence) {
  for (auto& file : survey.files) {
    const auto lost = file.is_link() || !file.stays() ? "" : survey.lost_library(file);
    if (lost.empty()) {
      continue;
    }
    if (file.role == Role::program || matches_any_glob(file.name, evidence.recipe.own_extras)) {
      file.condemn(fmt::format("it needs `{}`, which is stale", lost));
    } else if (file.doubt.empty()) {
      file.doubt = fmt::format("it needs `{}`, which is stale; rebuild it", lost);
    }
  }
}

// The library that should answer to a soname link.
const TreeFile* heir_of_link(const Survey& survey, const TreeFile& link) {
  const auto heir = std::ranges::find_if(survey.files, [&](const TreeFile& file) {
    return file.is_shared_library() && file.stays() && file.path.parent_path() == link.path.parent_path() &&
           file.linkage->soname == link.name;
  });
  return heir == survey.files.end() ? nullptr : &*heir;
}

std::map<fs::path, fs::path> judge_links(Survey& survey) {
  std::map<fs::path, fs::path> repointed;
  for (auto& link : survey.files) {
    const auto* target = link.is_link() ? survey.find(link.content) : nullptr;
    // A link dangles where someone has deleted the stale library by hand.
    const bool dangles = link.role == Role::own_library && link.is_link() && !os::is_file(survey.prefix / link.path);
    if (const auto* heir = dangles || (target != nullptr && !target->stays()) ? heir_of_link(survey, link) : nullptr) {
      repointed[link.path] = heir->name;
    }
  }
  for (auto& link : survey.files) {
    const auto* target = link.is_link() ? survey.find(link.content) : nullptr;
    const auto next = link.path.parent_path() / os::link_target(survey.prefix / link.path);
    if (target != nullptr && !target->stays() && !repointed.contains(link.path) && !repointed.contains(next)) {
      link.condemn(fmt::format("it is a link to `{}`, which is stale", target->name));
    }
  }
  return repointed;
}

void judge_archives(Survey& survey) {
  // A static library goes by its libtool archive, which shows that both came with the stale shared one.
  for (const auto& [extension, leader_extension] : {std::pair{".la", ".so"}, std::pair{".a", ".la"}}) {
    for (auto& file : survey.files) {
      const auto* leader = file.path.extension() == extension
                               ? survey.find(fs::path(file.path).replace_extension(leader_extension))
                               : nullptr;
      if (leader == nullptr || leader->stays()) {
        continue;
      }
      // A later static build rewrites the archive, and leaves the shared library alone.
      const bool static_only = !file.is_link() && file.path.extension() == ".la" &&
                               has_text(os::try_read(survey.prefix / file.path).value_or(""), "\ndlname=''");
      if (!static_only) {
        file.condemn(fmt::format("it goes with `{}`", leader->name));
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
