#include "recipe/assets.hpp"

#include "os/files.hpp"

namespace ompiup::recipe {

std::optional<Asset> Assets::find(const std::string& name) const {
  for (const auto& directory : m_directories) {
    if (const auto file = directory / name; os::is_file(file)) {
      return Asset{.text = os::read_file(file), .label = file.string(), .directory = file.parent_path()};
    }
  }
  const auto files = embedded_files();
  const auto* file = find_named(files, name);
  return file != nullptr ? std::optional(Asset{.text = std::string(file->content), .label = "built-in " + name})
                         : std::nullopt;
}

Asset Assets::get(const std::string& name) const {
  auto asset = find(name);
  if (!asset) {
    throw std::logic_error(name + " is not built in");
  }
  return *asset;
}

std::vector<Asset> Assets::site_files_in(const std::string& folder) const {
  std::vector<Asset> files;
  for (auto directory = m_directories.rbegin(); directory != m_directories.rend(); ++directory) {
    for (const auto& file : os::list_directory(*directory / folder)) {
      // Editors and package managers leave other files beside them.
      if (matches_any_glob(file.filename().string(), {"[!.]*.yaml", "[!.]*.yml"})) {
        files.push_back({.text = os::read_file(file), .label = file.string(), .directory = file.parent_path()});
      }
    }
  }
  return files;
}

Strings Assets::stems_in(const std::string& folder) const {
  Strings stems;
  for (const auto& file : embedded_files()) {
    if (file.name.starts_with(folder + "/")) {
      stems.push_back(fs::path(std::string(file.name)).stem().string());
    }
  }
  for (const auto& directory : m_directories) {
    for (const auto& file : os::list_directory(directory / folder)) {
      append_unique(stems, file.stem().string());
    }
  }
  return stems;
}

ConfigDirectories ConfigDirectories::from(const os::Environment& environment) {
  const auto system = environment.get("OMPIUP_SYSTEM_DIR");
  return {.user = environment.xdg_directory("XDG_CONFIG_HOME", ".config") / "ompiup",
          .system = system.empty() ? "/etc/ompiup" : normal_path(system)};
}

} // namespace ompiup::recipe
