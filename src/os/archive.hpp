#pragma once

#include "base/path.hpp"

#include <functional>
#include <optional>
#include <string>

namespace ompiup::os {

constexpr std::uint64_t k_max_unpacked_bytes = 4'000'000'000;

// Both throw an Error with ExitCode::no_source for what is not a whole tar archive.

// Keeps file times, and refuses any entry that would land or point outside `destination`.
void unpack_archive(const fs::path& archive, const fs::path& destination,
                    std::uint64_t max_bytes = k_max_unpacked_bytes);

// The file `name` at the top of the archive, or in its top directory.
std::optional<std::string> read_top_file(const fs::path& archive, const std::string& name);

// Reads a compressed file to its end, where the checksum of its compression is. Unpacking stops before that.
void check_compression(const fs::path& archive);

// Writes the files, links and directories below `directory` as a tar archive, compressed as its name says or
// else with zstd.
void pack_archive(const fs::path& directory, const fs::path& archive);

// Hands on what a file holds, whether it is compressed or not, as far as it can be read. An empty path is standard
// input.
void read_uncompressed(const fs::path& file, const std::function<void(std::string_view)>& consume);

// What a proxy or a portal sends in place of an archive.
bool is_html_page(const fs::path& file);

} // namespace ompiup::os
