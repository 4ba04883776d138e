#pragma once

#include <boost/filesystem/operations.hpp>
#include <boost/filesystem/path.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h> // fmt::join, from fmt 11 on
#include <optional>
#include <vector>

namespace ompiup {

namespace fs = boost::filesystem;
using Paths = std::vector<fs::path>;

// Absolute, with no `.`, `..` or trailing slash. Links are not resolved.
fs::path normal_path(const fs::path& path, const fs::path& base = {});

// Whether `path` is `directory` or lies below it, going by the names alone.
bool is_within(const fs::path& path, const fs::path& directory);

// Names the first character that configure, make or libtool would take for syntax, such as "a space".
std::optional<std::string> unsafe_path_character(const fs::path& path);

} // namespace ompiup

template <> struct fmt::formatter<boost::filesystem::path> : fmt::formatter<std::string> {
  template <typename Context> auto format(const boost::filesystem::path& path, Context& context) const {
    return fmt::formatter<std::string>::format(path.string(), context);
  }
};
