#pragma once

#include "base/path.hpp"
#include "os/descriptor.hpp"

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <sys/stat.h>

namespace ompiup::os {

// These answer false for what cannot be examined. Only is_file and is_dir follow a link.
bool is_present(const fs::path& path);
bool is_link(const fs::path& path);
bool is_file(const fs::path& path);
bool is_dir(const fs::path& path);
std::optional<struct stat> link_status(const fs::path& path);

// Both follow links, and give the start of the epoch for what cannot be examined. The second also moves when a file is
// replaced by one with an old time of modification.
using FileTime = std::chrono::system_clock::time_point;
FileTime modification_time(const fs::path& path);
FileTime change_time(const fs::path& path);
// By the time of modification. It does not follow a link.
bool is_older_than(const fs::path& path, std::chrono::seconds age);

// "" unless `path` is a link.
fs::path link_target(const fs::path& path);
// With links resolved as far as the path exists.
fs::path real_path(const fs::path& path);
fs::path nearest_existing(const fs::path& path);
// Whether this user could create `directory`, or files in it.
bool can_write_in(const fs::path& directory);

// The entries of a directory, sorted. Empty when it cannot be read.
Paths list_directory(const fs::path& directory);
// What matches `pattern` below `directory`, whose own name is taken literally.
Paths expand_glob(const fs::path& directory, const std::string& pattern);

// Visits everything below `root` in sorted order, parents first, and follows no link.
using Visitor = std::function<void(const fs::path& relative, const struct stat& status)>;
void walk(const fs::path& root, const Visitor& visit);

constexpr std::size_t k_max_text_file = std::size_t{16} << 20;
// The first `limit` bytes. Null when the file cannot be read.
std::optional<std::string> try_read(const fs::path& file, std::size_t limit = k_max_text_file);
std::string read_file(const fs::path& file, std::size_t limit = k_max_text_file);
void read_blocks(const fs::path& file, const std::function<void(std::string_view)>& consume);

class OutputFile {
public:
  enum class Mode { truncate, append };

  explicit OutputFile(fs::path path, Mode mode = Mode::truncate);
  void write(std::string_view data);
  void sync();
  void close();

private:
  fs::path m_path;
  Descriptor m_descriptor;
};

void write_file(const fs::path& file, std::string_view content);
// Readers, and whoever comes after a crash, see the old content or the new.
void replace_file(const fs::path& file, std::string_view content);
void replace_link(const fs::path& link, const fs::path& target);
// Where replace_file and replace_link prepare `path`. One writer at a time; a retry reuses what a crash left.
fs::path draft_of(const fs::path& path);

void sync_directory(const fs::path& directory);

} // namespace ompiup::os
