#include "purge/last_install.hpp"

#include "os/files.hpp"
#include "tree/plugin.hpp"
#include "tree/tree.hpp"

namespace ompiup::purge {
namespace {

// Returns the library that each `libmpi.so` leads to. If the tree has no development links, every libmpi counts.
std::vector<LastInstall> last_install_candidates(const Survey& survey, const recipe::LeftoverRecipe& recipe) {
  std::vector<LastInstall> candidates;
  for (const char* pattern : {"libmpi.so", "libmpi.so.*"}) {
    for (const auto& file : survey.files) {
      if (file.role != Role::own_library || !file.linkage || !matches_glob(file.name, pattern)) {
        continue;
      }
      const auto library = survey.prefix / file.content;
      if (const auto release = library_release(library, recipe)) {
        candidates.push_back({.release = *release,
                              .libdir = file.libdir,
                              .libmpi = file.content,
                              .ident = library_ident(library, recipe),
                              .installed = file.modified,
                              .names_projects = !tree::linked_declarations(library).empty()});
      }
    }
    if (!candidates.empty()) {
      break;
    }
  }
  return candidates;
}

// An install takes a while, and a package manager that patches paths into libmpi gives it a later time than the rest.
std::time_t start_of_install(const Survey& survey, const TreeFile& libmpi, const fs::path& header) {
  auto start = libmpi.modified;
  for (const auto& file : survey.files) {
    const bool development_link =
        file.role == Role::own_library && file.libdir == libmpi.libdir && file.name.ends_with(".so");
    if (!development_link || !file.linkage) {
      continue;
    }
    const auto* library = survey.find(file.content);
    if (library != nullptr && libmpi.needs(file.linkage->soname)) {
      start = std::min(start, library->modified);
    }
  }
  if (header.empty()) {
    return start;
  }
  const auto status = os::link_status(survey.prefix / header);
  return status ? std::min(start, status->st_mtime) : start;
}

} // namespace

std::string library_ident(const fs::path& library, const recipe::LeftoverRecipe& recipe) {
  for (const auto& symbol : recipe.version_symbols) {
    if (const auto bytes = os::read_symbol_data(library, symbol)) {
      return bytes->substr(0, bytes->find('\0'));
    }
  }
  return "";
}

std::optional<Version> library_release(const fs::path& library, const recipe::LeftoverRecipe& recipe) {
  auto ident = Version::parse(library_ident(library, recipe));
  for (const auto& declaration : tree::linked_declarations(library)) {
    if (contains(recipe.own_projects, declaration.project)) {
      // Only the ident tells a snapshot from its release, but a packager may have replaced it.
      return ident && ident->numbers() == declaration.project_version.numbers() ? *ident : declaration.project_version;
    }
  }
  return ident;
}

Error unfinished_install(const fs::path& prefix, const std::string& evidence) {
  return {ExitCode::failure, "unclear-install",
          fmt::format("cannot tell which Open MPI was installed last in `{}`: {}", prefix, evidence),
          "nothing was moved; run `make install` again for the release to keep, then purge"};
}

LastInstall find_last_install(const Survey& survey, const recipe::LeftoverRecipe& recipe) {
  const auto header = survey.resolve("include/mpi.h");
  const auto declared = header.empty() ? std::nullopt : tree::header_version(survey.prefix);
  auto candidates = last_install_candidates(survey, recipe);
  if (candidates.empty() && !declared) {
    throw Error(ExitCode::usage, "not-open-mpi", fmt::format("`{}` holds no Open MPI", survey.prefix),
                "name the directory that was given to `--prefix`, which has `lib/libmpi.so` and `include/mpi.h`");
  }
  if (candidates.empty()) {
    return {.release = *declared};
  }

  const auto first = candidates.front();
  const auto wanted = declared.value_or(first.release);
  const auto other =
      std::ranges::find_if(candidates, [&](const LastInstall& candidate) { return !candidate.is(wanted); });
  if (!declared && other != candidates.end()) {
    throw unfinished_install(survey.prefix,
                             fmt::format("`{}` is {}, `{}` is {}, and there is no `include/mpi.h`", first.libmpi,
                                         first.release.text(), other->libmpi, other->release.text()));
  }
  std::erase_if(candidates, [&](const LastInstall& candidate) { return !candidate.is(wanted); });
  if (candidates.empty()) {
    throw unfinished_install(survey.prefix, fmt::format("`include/mpi.h` is {}, but `{}` is {}", wanted.text(),
                                                        first.libmpi, first.release.text()));
  }
  auto last_install = std::ranges::max(candidates, {}, &LastInstall::installed);
  if (const auto* libmpi = survey.find(last_install.libmpi)) {
    last_install.installed = start_of_install(survey, *libmpi, header);
  }
  return last_install;
}

} // namespace ompiup::purge
