#pragma once

#include "install/context.hpp"
#include "store/record.hpp"
#include "transfer/package.hpp"

namespace ompiup::manage {

// `output` is a file, or a directory for a file of the usual name. The file appears whole or not at all.

struct ExportedFile {
  fs::path path;
  std::string sha256;
};

ExportedFile export_archive(const install::Context& context, const store::Generation& generation,
                            const fs::path& output);

struct PackageOptions {
  transfer::PackageKind kind = transfer::PackageKind::deb;
  fs::path prefix;           // empty: the install's own
  fs::path module_directory; // empty: where the distribution's module systems look
};

ExportedFile export_package(const install::Context& context, const store::Generation& generation,
                            const PackageOptions& options, const fs::path& output);

} // namespace ompiup::manage
