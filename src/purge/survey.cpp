#include "purge/survey.hpp"

#include "os/files.hpp"
#include "os/signals.hpp"

namespace ompiup::purge {
namespace {

Role role_of(const TreeFile& file, const fs::path& prefix, const recipe::TreeRecipe& recipe) {
  if (file.libdir.empty()) {
    return matches_any_glob(file.name, recipe.programs) ? Role::program : Role::other;
  }
  if (file.directory.empty()) {
    if (matches_any_glob(file.name, recipe.leftovers.own_libraries)) {
      return Role::own_library;
    }
    return matches_any_glob(file.name, recipe.leftovers.bundled_libraries) ? Role::bundled_library : Role::other;
  }
  // A libtool archive shares the fate of its plug-in, and is judged itself only when it has none.
  const bool lone_archive =
      file.path.extension() == ".la" && !os::is_present((prefix / file.path).replace_extension(".so"));
  if ((file.path.extension() != ".so" && !lone_archive) || !matches_any_glob(file.name, recipe.plugin_names)) {
    return Role::other;
  }
  return recipe.leftovers.plugin_hosts.contains(file.directory) ? Role::bundled_plugin : Role::own_plugin;
}

class Surveyor {
public:
  Surveyor(Survey& survey, const recipe::TreeRecipe& recipe) : m_survey(survey), m_recipe(recipe) {}

  // Gives the directory's real place, or "" if it is absent, outside the prefix or was seen under another name.
  fs::path enter(const fs::path& directory) {
    auto real = m_survey.resolve(directory);
    if (real.empty() && os::is_link(m_survey.prefix / directory)) {
      m_survey.exits.push_back(directory);
    }
    return !real.empty() && m_seen.insert(real).second ? real : fs::path();
  }

  void add_files(const fs::path& real, const fs::path& libdir, const std::string& directory) {
    if (real.empty()) {
      return;
    }
    for (const auto& entry : os::list_directory(m_survey.prefix / real)) {
      os::throw_if_interrupted();
      const auto status = os::link_status(entry);
      if (!status || !(S_ISREG(status->st_mode) || S_ISLNK(status->st_mode))) {
        continue;
      }
      TreeFile file{.path = real / entry.filename(),
                    .name = entry.filename().string(),
                    .libdir = libdir,
                    .directory = directory,
                    .modified = status->st_mtime};
      file.role = role_of(file, m_survey.prefix, m_recipe);
      if (const auto content = m_survey.resolve(file.path); !content.empty() && os::is_file(entry)) {
        file.content = content;
        file.linkage = os::read_linkage(entry);
      }
      m_survey.files.push_back(std::move(file));
    }
  }

private:
  Survey& m_survey;
  const recipe::TreeRecipe& m_recipe;
  std::set<fs::path> m_seen;
};

} // namespace

bool TreeFile::mark_stale(const std::string& why) {
  if (why.empty() || !stays() || in_manifest || third_party) {
    return false;
  }
  stale = why;
  return true;
}

Survey Survey::of(const fs::path& prefix, const recipe::TreeRecipe& recipe) {
  Survey survey{.prefix = os::real_path(prefix)};
  Surveyor surveyor(survey, recipe);
  auto directories = recipe.plugin_directories;
  for (const auto& [library, directory] : recipe.bundled_directories) {
    append_unique(directories, directory);
  }
  for (const char* name : {"lib", "lib64"}) {
    if (const auto libdir = surveyor.enter(name); !libdir.empty()) {
      survey.libdirs.push_back(libdir);
      surveyor.add_files(libdir, libdir, "");
      for (const auto& directory : directories) {
        surveyor.add_files(surveyor.enter(libdir / directory), libdir, directory);
      }
    }
  }
  for (const char* name : {"bin", "sbin"}) {
    surveyor.add_files(surveyor.enter(name), {}, "");
  }
  return survey;
}

fs::path Survey::resolve(const fs::path& path) const {
  boost::system::error_code error;
  const auto real = fs::canonical(prefix / path, error);
  return error || real == prefix || !is_within(real, prefix) ? fs::path() : real.lexically_relative(prefix);
}

const TreeFile* Survey::find(const fs::path& path) const {
  const auto found = std::ranges::find(files, path.string(),
                                       [](const TreeFile& file) -> const std::string& { return file.path.string(); });
  return found == files.end() ? nullptr : &*found;
}

bool Survey::provides(const std::string& soname) const {
  return std::ranges::any_of(files, [&](const TreeFile& file) {
    if (file.is_shared_library()) {
      return file.stays() && (file.linkage->soname == soname || file.name == soname);
    }
    // What cannot be read, such as a link out of the prefix, gets the benefit of the doubt.
    return file.name == soname && file.stays() && find(file.content) == nullptr;
  });
}

std::string Survey::lost_library(const TreeFile& file) const {
  for (const auto& library : files) {
    if (!library.stays() && library.is_shared_library() && file.needs(library.linkage->soname) &&
        !provides(library.linkage->soname)) {
      return library.linkage->soname;
    }
  }
  return "";
}

} // namespace ompiup::purge
