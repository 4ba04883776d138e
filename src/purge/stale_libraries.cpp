#include "purge/stale_libraries.hpp"

namespace ompiup::purge {
namespace {

std::vector<TreeFile*> libraries_of(Survey& survey, Role role) {
  std::vector<TreeFile*> libraries;
  for (auto& file : survey.files) {
    if (file.role == role && file.is_shared_library()) {
      libraries.push_back(&file);
    }
  }
  return libraries;
}

std::string why_superseded(const Survey& survey, const TreeFile& library) {
  // A tree that was copied with its links followed holds each library three times.
  if (library.name == library.linkage->soname || library.name.ends_with(".so")) {
    return "";
  }
  for (const auto& link : survey.files) {
    if (link.is_link() && link.libdir == library.libdir && link.role == library.role && link.name.ends_with(".so") &&
        link.linkage && link.content != library.path && !link.linkage->soname.empty() &&
        link.linkage->soname == library.linkage->soname) {
      return fmt::format("the last install put `{}` in its place", link.content.filename());
    }
  }
  return "";
}

std::string why_other_release(const Survey& survey, const TreeFile& library, const Evidence& evidence) {
  const auto& last_install = evidence.last_install;
  const auto file = survey.prefix / library.path;
  const auto release = library_release(file, evidence.recipe);
  // A packager's ident may look like a version; it is then the same throughout the install.
  const auto ident = library_ident(file, evidence.recipe);
  const bool packagers_ident = release && release->text() == ident && ident == last_install.ident;
  if (release && !last_install.is(*release) && !packagers_ident) {
    return fmt::format("it is from Open MPI {}, not {}", release->text(), last_install.release.text());
  }
  for (const auto& [pattern, releases] : evidence.recipe.library_releases) {
    if (matches_glob(library.name, pattern) && !releases.contains(last_install.release) &&
        !last_install.release.is_prerelease()) {
      return fmt::format("Open MPI {} has no such library", last_install.release.text());
    }
  }
  return "";
}

bool holds_stale_libmpi(const Survey& survey, const fs::path& libdir) {
  return std::ranges::any_of(survey.files, [&](const TreeFile& file) {
    return file.libdir == libdir && !file.stays() && file.name.starts_with("libmpi.so");
  });
}

// The stale release that brought the bundled libraries, if one did.
std::optional<Version> stale_bundler(Survey& survey, const Evidence& evidence) {
  for (const auto* library : libraries_of(survey, Role::own_library)) {
    if (library->stays()) {
      continue;
    }
    auto release = library_release(survey.prefix / library->path, evidence.recipe);
    if (release && evidence.recipe.bundling_releases.contains(*release)) {
      return release;
    }
  }
  return std::nullopt;
}

// For each soname that must stay, a file that needs it. The bundled projects' own tools and plug-ins do not count.
std::map<std::string, fs::path> users_of_bundles(const Survey& survey, const Evidence& evidence) {
  std::map<std::string, fs::path> users;
  for (auto known = std::string::npos; known != users.size();) {
    known = users.size();
    for (const auto& file : survey.files) {
      if (!file.stays() || file.is_link() || !file.linkage) {
        continue;
      }
      const bool in_bundle_directory = !file.directory.empty() && file.role != Role::own_plugin &&
                                       !matches_any_glob(file.name, evidence.recipe.own_extras);
      const bool unused_bundle = file.role == Role::bundled_library && !users.contains(file.linkage->soname);
      if (file.role != Role::program && !in_bundle_directory && !unused_bundle) {
        for (const auto& soname : file.linkage->needed) {
          users.emplace(soname, file.path);
        }
      }
    }
  }
  return users;
}

} // namespace

void judge_own_libraries(Survey& survey, const Evidence& evidence) {
  const auto& last_install = evidence.last_install;
  const auto libraries = libraries_of(survey, Role::own_library);
  for (auto* library : libraries) {
    library->mark_stale(why_other_release(survey, *library, evidence));
    library->mark_stale(why_superseded(survey, *library));
  }
  for (auto& file : survey.files) {
    const bool own = (file.role == Role::own_library && file.is_shared_library()) ||
                     matches_any_glob(file.name, evidence.recipe.own_extras);
    if (own && !last_install.libdir.empty() && file.libdir != last_install.libdir &&
        holds_stale_libmpi(survey, file.libdir)) {
      file.mark_stale(
          fmt::format("it is from the install in `{}`, and the last one used `{}`", file.libdir, last_install.libdir));
    }
  }
  for (bool changed = true; changed;) {
    changed = false;
    for (auto* library : libraries) {
      if (const auto lost = survey.lost_library(*library); !lost.empty()) {
        changed = library->mark_stale(fmt::format("it needs `{}`, which is stale", lost)) || changed;
      }
    }
  }
  // An optional library, such as the C++ bindings, names no release; only its age hints that it is a leftover.
  for (auto* library : libraries) {
    if (holds_stale_libmpi(survey, library->libdir) && last_install.is_newer_than(library->modified, evidence.recipe)) {
      library->doubt = fmt::format("it is older than `{}`", last_install.libmpi);
    }
  }
  if (const auto* libmpi = survey.find(last_install.libmpi); libmpi != nullptr && !libmpi->stays()) {
    throw unfinished_install(survey.prefix,
                             fmt::format("`{}` should be the newest, but {}", libmpi->path, libmpi->stale));
  }
}

void judge_bundled_libraries(Survey& survey, const Evidence& evidence) {
  const auto bundler = stale_bundler(survey, evidence);
  if (!bundler) {
    return;
  }
  const auto& last_install = evidence.last_install;
  const auto libraries = libraries_of(survey, Role::bundled_library);
  for (auto* library : libraries) {
    library->mark_stale(why_superseded(survey, *library));
    if (library->libdir != last_install.libdir && holds_stale_libmpi(survey, library->libdir) &&
        survey.find(last_install.libdir / library->linkage->soname) != nullptr) {
      library->mark_stale(fmt::format("the last install has its own in `{}`", last_install.libdir));
    }
  }
  if (evidence.recipe.bundling_releases.contains(last_install.release)) {
    return;
  }
  const auto users = users_of_bundles(survey, evidence);
  for (auto* library : libraries) {
    if (const auto user = users.find(library->linkage->soname); user != users.end()) {
      library->doubt =
          fmt::format("it may have come with Open MPI {}, but `{}` needs it", bundler->text(), user->second);
    } else {
      library->mark_stale(fmt::format("Open MPI {} bundles it, and nothing that stays needs it", bundler->text()));
    }
  }
}

void judge_support_libraries(Survey& survey, const Evidence& evidence) {
  for (bool changed = true; changed;) {
    changed = false;
    for (auto* library : libraries_of(survey, Role::own_library)) {
      const auto has_user = [&](bool staying) {
        return std::ranges::any_of(survey.files, [&](const TreeFile& file) {
          return !file.is_link() && file.stays() == staying && file.needs(library->linkage->soname);
        });
      };
      if (matches_any_glob(library->name, evidence.recipe.support_libraries) && has_user(false) && !has_user(true)) {
        changed = library->mark_stale("only stale files need it") || changed;
      }
    }
  }
}

} // namespace ompiup::purge
