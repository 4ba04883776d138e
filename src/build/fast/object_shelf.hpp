#pragma once

#include "build/fast/compilation.hpp"
#include "build/fast/input_digests.hpp"

namespace ompiup::build {

// A compile that is done, with every file that it read, by absolute path.
struct Compiled {
  Compilation compilation;
  Strings inputs;
};

// The objects that an earlier build left in a directory.
class ObjectShelf {
public:
  // Empty if `directory` holds none.
  explicit ObjectShelf(fs::path directory);

  static void write(const fs::path& directory, const std::vector<Compiled>& objects, InputDigests& digests);

  bool is_empty() const { return m_entries.empty(); }
  // Copies the object into the build tree if the same command made it from the same inputs, and returns those inputs.
  std::optional<Strings> restore(const Compilation& compilation, InputDigests& digests) const;

  struct Entry {
    std::vector<std::size_t> inputs; // indices into the list of files
    Strings macros;
    std::string digest;
  };

private:
  fs::path m_directory;
  Strings m_files;
  std::map<std::string, Entry> m_entries;
};

} // namespace ompiup::build
