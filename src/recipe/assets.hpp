#pragma once

#include "os/environment.hpp"

#include <span>

namespace ompiup::recipe {

struct EmbeddedFile {
  std::string_view name; // such as "recipes/rules.yaml"
  std::string_view content;
};

// Defined by a source file that the build generates.
std::span<const EmbeddedFile> embedded_files();

struct Asset {
  std::string text;
  std::string label;
  fs::path directory; // empty for a built-in one
};

// The recipes, profiles and templates in the binary, each of which a file of the same name in a site directory
// replaces.
class Assets {
public:
  Assets() = default;
  explicit Assets(Paths directories) : m_directories(std::move(directories)) {}

  std::optional<Asset> find(const std::string& name) const;
  Asset get(const std::string& name) const;

  // The YAML files in `folder` of the site directories, weakest first.
  std::vector<Asset> site_files_in(const std::string& folder) const;
  // The file names in `folder`, without their extensions.
  Strings stems_in(const std::string& folder) const;

private:
  Paths m_directories;
};

struct ConfigDirectories {
  fs::path user;
  fs::path system;

  static ConfigDirectories from(const os::Environment& environment);
};

} // namespace ompiup::recipe
