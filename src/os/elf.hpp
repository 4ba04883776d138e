#pragma once

#include "base/path.hpp"
#include "base/text.hpp"

#include <map>
#include <set>

namespace ompiup::os {

// What a program or shared library asks of the dynamic linker.
struct Linkage {
  std::string soname;
  Strings needed;
  Strings rpath;   // searched before LD_LIBRARY_PATH
  Strings runpath; // searched after it
};

struct DynamicSymbols {
  std::set<std::string> defined;
  std::set<std::string> undefined; // weak ones are left out
};

// These read the file and never load it. Each gives null for what is not a sound ELF file.
std::optional<Linkage> read_linkage(const fs::path& file);
std::optional<DynamicSymbols> read_symbols(const fs::path& file);
// The executable sections, one after another.
std::optional<std::string> read_machine_code(const fs::path& file);
// The initial bytes of a dynamic symbol.
std::optional<std::string> read_symbol_data(const fs::path& file, const std::string& symbol);

// A pointer in the initial data of a file, such as a member of a table, that leads to a constant string.
struct StringPointer {
  std::uint64_t address = 0; // of the pointer, which stays the same when patchelf rearranges the file
  std::string text;
};

// Only 64-bit files have any.
std::vector<StringPointer> read_string_pointers(const fs::path& file);
// Points each at its text in the table of dynamic strings. Throws if a text is not there.
void redirect_string_pointers(const fs::path& file, const std::vector<StringPointer>& pointers);

} // namespace ompiup::os
