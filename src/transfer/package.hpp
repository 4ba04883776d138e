#pragma once

#include "os/environment.hpp"
#include "recipe/recipes.hpp"

namespace ompiup::transfer {

enum class PackageKind { deb, rpm };

constexpr std::string_view name_of(PackageKind kind) { return kind == PackageKind::deb ? "deb" : "rpm"; }

struct Package {
  PackageKind kind = PackageKind::deb;
  std::string name;
  Version version;
  int release = 1;
  std::string description;
  fs::path prefix;
  Paths module_files; // as they will be installed
  fs::path contents;  // stands for `/`. The directory that holds it is for the tools to work in

  fs::path in_contents(const fs::path& installed) const { return contents / installed.relative_path(); }
};

// Each install has its own, so that several can be installed side by side.
std::string package_name(const std::string& install);
std::string package_file_name(const Package& package, const os::Environment& environment);

void require_packaging_tools(PackageKind kind, const os::Environment& environment);
// The distribution's own tools work out what it depends on. Gives a warning for what no package can provide.
Findings write_package(const Package& package, const recipe::Recipes& recipes, const recipe::Assets& assets,
                       const os::Environment& environment, const fs::path& file);

} // namespace ompiup::transfer
