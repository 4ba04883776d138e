#include "os/archive.hpp"

#include "base/error.hpp"
#include "base/pattern.hpp"
#include "os/files.hpp"
#include "os/signals.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <array>
#include <map>
#include <memory>
#include <zlib.h>

namespace ompiup::os {
namespace {

constexpr std::uint64_t k_max_entries = 200'000;

using ArchiveHandle = std::unique_ptr<archive, int (*)(archive*)>;

std::string error_of(archive* handle) {
  const char* text = archive_error_string(handle);
  return text != nullptr ? text : "it ends too early";
}

// Not every filter: some would start a program, and uuencode's would take some plain text for its own.
void support_compression(archive* reader) {
  for (const auto support : {archive_read_support_filter_gzip, archive_read_support_filter_bzip2,
                             archive_read_support_filter_xz, archive_read_support_filter_zstd}) {
    support(reader);
  }
}

class ArchiveReader {
public:
  explicit ArchiveReader(fs::path file, std::uint64_t max_bytes = k_max_unpacked_bytes)
      : m_file(std::move(file)), m_max_bytes(max_bytes) {
    support_compression(m_handle.get());
    archive_read_support_format_tar(m_handle.get());
    if (archive_read_open_filename(m_handle.get(), m_file.c_str(), std::size_t{1} << 18) != ARCHIVE_OK) {
      fail_damaged();
    }
  }

  // Null at the end.
  archive_entry* next() {
    throw_if_interrupted();
    archive_entry* entry = nullptr;
    const int status = archive_read_next_header(m_handle.get(), &entry);
    if (status == ARCHIVE_EOF) {
      return nullptr;
    }
    if (status < ARCHIVE_WARN || archive_entry_pathname(entry) == nullptr) {
      fail_damaged();
    }
    m_bytes += static_cast<std::uint64_t>(archive_entry_size(entry));
    if (++m_entries > k_max_entries || m_bytes > m_max_bytes) {
      refuse(m_entries > k_max_entries ? fmt::format("it holds more than {} entries", k_max_entries)
                                       : "it holds more than " + format_bytes(m_max_bytes));
    }
    return entry;
  }

  // The entry's next bytes; empty at its end.
  std::string_view read() {
    throw_if_interrupted();
    const auto count = archive_read_data(m_handle.get(), m_buffer.data(), m_buffer.size());
    if (count < 0) {
      fail_damaged();
    }
    return {m_buffer.data(), static_cast<std::size_t>(count)};
  }

  [[noreturn]] void refuse(const std::string& reason) const {
    throw Error(ExitCode::no_source, "unsafe-archive", fmt::format("refusing to unpack `{}`: {}", m_file, reason),
                "get the archive again from a source that you trust");
  }

private:
  [[noreturn]] void fail_damaged() const {
    throw Error(ExitCode::no_source, "bad-archive",
                is_html_page(m_file) ? fmt::format("`{}` is an HTML page, not an archive", m_file)
                                     : fmt::format("`{}` is truncated, damaged or not a tar archive: {}", m_file,
                                                   error_of(m_handle.get())),
                "download it again; a proxy or a full disk may have spoiled it");
  }

  fs::path m_file;
  std::uint64_t m_max_bytes;
  ArchiveHandle m_handle{archive_read_new(), archive_read_free};
  std::array<char, 65536> m_buffer{};
  std::uint64_t m_entries = 0;
  std::uint64_t m_bytes = 0;
};

bool leaves_tree(const std::string& name) { return name.starts_with('/') || contains(split(name, "/"), ".."); }

// Checks the entry, and moves it under `root`.
void place_entry(const ArchiveReader& reader, archive_entry* entry, const fs::path& root) {
  const std::string name = archive_entry_pathname(entry);
  const char* hard_link = archive_entry_hardlink(entry);
  if (leaves_tree(name) || (hard_link != nullptr && leaves_tree(hard_link))) {
    reader.refuse(fmt::format("its entry `{}` leaves the tree", name));
  }
  const auto type = archive_entry_filetype(entry);
  if (hard_link != nullptr) {
    archive_entry_copy_hardlink(entry, normal_path(hard_link, root).c_str());
  } else if (type != AE_IFREG && type != AE_IFDIR && type != AE_IFLNK) {
    reader.refuse(fmt::format("its entry `{}` is a device or a pipe", name));
  }
  archive_entry_copy_pathname(entry, normal_path(name, root).c_str());
  archive_entry_set_perm(entry, (archive_entry_perm(entry) & 0777) | (type == AE_IFDIR ? 0700 : 0600));
}

// Calls `read` for each block until it gives none. False if it reports damage.
bool reads_to_end(const fs::path& file, const std::function<std::int64_t(std::string&)>& read) {
  std::string block(std::size_t{1} << 18, '\0');
  for (std::uint64_t total = 0; total <= 2 * k_max_unpacked_bytes;) {
    throw_if_interrupted();
    const auto count = read(block);
    if (count <= 0) {
      return count == 0;
    }
    total += static_cast<std::uint64_t>(count);
  }
  throw Error(ExitCode::no_source, "unsafe-archive",
              fmt::format("refusing to unpack `{}`: it holds more than {}", file, format_bytes(k_max_unpacked_bytes)),
              "get the archive again from a source that you trust");
}

bool has_sound_gzip_stream(const fs::path& file) {
  const std::unique_ptr<gzFile_s, int (*)(gzFile)> input(gzopen(file.c_str(), "rbe"), gzclose);
  const auto read = [&](std::string& block) {
    return gzread(input.get(), block.data(), static_cast<unsigned>(block.size()));
  };
  if (!input || !reads_to_end(file, read)) {
    return false;
  }
  int error = Z_OK;
  gzerror(input.get(), &error); // a stream that is cut short reads like one that has ended
  return error == Z_OK;
}

bool has_sound_stream(const fs::path& file) {
  const ArchiveHandle reader(archive_read_new(), archive_read_free);
  support_compression(reader.get());
  archive_read_support_format_raw(reader.get());
  archive_entry* entry = nullptr;
  if (archive_read_open_filename(reader.get(), file.c_str(), std::size_t{1} << 18) != ARCHIVE_OK ||
      archive_read_next_header(reader.get(), &entry) != ARCHIVE_OK) {
    return false;
  }
  // libarchive skips the checksum of gzip.
  if (archive_filter_code(reader.get(), 0) == ARCHIVE_FILTER_GZIP) {
    return has_sound_gzip_stream(file);
  }
  return reads_to_end(file,
                      [&](std::string& block) { return archive_read_data(reader.get(), block.data(), block.size()); });
}

void check_link(const ArchiveReader& reader, const fs::path& link, const fs::path& root) {
  const auto target = link_target(link);
  if (target.is_absolute() || !is_within(real_path(link.parent_path() / target), root)) {
    reader.refuse(fmt::format("its link `{}` leaves the tree", link.lexically_relative(root)));
  }
}

} // namespace

void pack_archive(const fs::path& directory, const fs::path& archive) {
  const ArchiveHandle writer(archive_write_new(), archive_write_free);
  const auto check = [&](bool succeeded) {
    if (!succeeded) {
      throw_system_error(archive_errno(writer.get()), fmt::format("cannot write `{}`", archive));
    }
  };
  const std::map<fs::path, int> filters{{".bz2", ARCHIVE_FILTER_BZIP2},
                                        {".tar", ARCHIVE_FILTER_NONE},
                                        {".gz", ARCHIVE_FILTER_GZIP},
                                        {".tgz", ARCHIVE_FILTER_GZIP},
                                        {".xz", ARCHIVE_FILTER_XZ}};
  const auto named = filters.find(archive.extension());
  check(archive_write_add_filter(writer.get(), named == filters.end() ? ARCHIVE_FILTER_ZSTD : named->second) >=
            ARCHIVE_WARN &&
        archive_write_set_format_pax_restricted(writer.get()) == ARCHIVE_OK &&
        archive_write_open_filename(writer.get(), archive.c_str()) == ARCHIVE_OK);
  walk(directory, [&](const fs::path& relative, const struct stat& status) {
    throw_if_interrupted();
    const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(), archive_entry_free);
    archive_entry_copy_stat(entry.get(), &status);
    archive_entry_copy_pathname(entry.get(), relative.c_str());
    if (S_ISLNK(status.st_mode)) {
      archive_entry_copy_symlink(entry.get(), link_target(directory / relative).c_str());
    }
    check(archive_write_header(writer.get(), entry.get()) >= ARCHIVE_WARN);
    if (S_ISREG(status.st_mode)) {
      read_blocks(directory / relative, [&](std::string_view block) {
        check(archive_write_data(writer.get(), block.data(), block.size()) >= 0);
      });
    }
  });
  check(archive_write_close(writer.get()) == ARCHIVE_OK);
}

void read_uncompressed(const fs::path& file, const std::function<void(std::string_view)>& consume) {
  const ArchiveHandle reader(archive_read_new(), archive_read_free);
  support_compression(reader.get());
  archive_read_support_format_empty(reader.get());
  archive_read_support_format_raw(reader.get());
  std::string block(std::size_t{1} << 16, '\0');
  archive_entry* entry = nullptr;
  if (archive_read_open_filename(reader.get(), file.c_str(), block.size()) != ARCHIVE_OK) {
    throw Error(ExitCode::failure, "unreadable", fmt::format("cannot read `{}`: {}", file, error_of(reader.get())),
                "check that the file is whole, and that you may read it");
  }
  for (bool more = archive_read_next_header(reader.get(), &entry) == ARCHIVE_OK; more;) {
    throw_if_interrupted();
    const auto count = archive_read_data(reader.get(), block.data(), block.size());
    more = count > 0;
    consume({block.data(), more ? static_cast<std::size_t>(count) : 0});
  }
}

void check_compression(const fs::path& archive) {
  if (!has_sound_stream(archive)) {
    throw Error(ExitCode::no_source, "bad-archive",
                fmt::format("`{}` is truncated or damaged: the checksum of its compression is wrong", archive),
                "download it again; a proxy or a full disk may have spoiled it");
  }
}

bool is_html_page(const fs::path& file) {
  return Pattern(R"((?i)<!doctype|<html)").found_in(try_read(file, 256).value_or(""));
}

void unpack_archive(const fs::path& archive, const fs::path& destination, std::uint64_t max_bytes) {
  fs::create_directories(destination);
  const auto root = real_path(destination);
  ArchiveReader reader(archive, std::min(max_bytes, k_max_unpacked_bytes));
  const ArchiveHandle writer(archive_write_disk_new(), archive_write_free);
  archive_write_disk_set_options(writer.get(), ARCHIVE_EXTRACT_TIME | ARCHIVE_EXTRACT_SECURE_SYMLINKS);
  const auto check = [&](bool succeeded) {
    if (succeeded) {
      return;
    }
    const int error = archive_errno(writer.get());
    if (error <= 0 || error == ELOOP) {
      reader.refuse(error_of(writer.get()));
    }
    throw_system_error(error, fmt::format("cannot unpack into `{}`", destination));
  };

  Paths links;
  while (auto* entry = reader.next()) {
    place_entry(reader, entry, root);
    check(archive_write_header(writer.get(), entry) >= ARCHIVE_WARN);
    for (auto block = reader.read(); !block.empty(); block = reader.read()) {
      check(archive_write_data(writer.get(), block.data(), block.size()) >= 0);
    }
    check(archive_write_finish_entry(writer.get()) >= ARCHIVE_WARN);
    if (archive_entry_filetype(entry) == AE_IFLNK) {
      links.emplace_back(archive_entry_pathname(entry));
    }
  }
  check(archive_write_close(writer.get()) >= ARCHIVE_WARN);
  // Last, because where a link leads depends on the other links.
  for (const auto& link : links) {
    check_link(reader, link, root);
  }
}

std::optional<std::string> read_top_file(const fs::path& archive, const std::string& name) {
  ArchiveReader reader(archive);
  while (auto* entry = reader.next()) {
    auto parts = split(archive_entry_pathname(entry), "/");
    std::erase(parts, ".");
    if (!parts.empty() && parts.size() <= 2 && parts.back() == name && archive_entry_filetype(entry) == AE_IFREG) {
      std::string content;
      for (auto block = reader.read(); !block.empty() && content.size() < k_max_text_file; block = reader.read()) {
        content += block;
      }
      return content;
    }
  }
  return std::nullopt;
}

} // namespace ompiup::os
