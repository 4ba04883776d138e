#include "os/elf.hpp"

#include "base/error.hpp"
#include "os/descriptor.hpp"

#include <cstring>
#include <fcntl.h>
#include <functional>
#include <gelf.h>
#include <map>
#include <memory>

namespace ompiup::os {
namespace {

// Older headers lack the name of the section type for packed relocations.
constexpr GElf_Word k_packed_relocations = 19;

struct Section {
  GElf_Shdr header{};
  std::string_view bytes;

  bool holds_constants() const { return (header.sh_flags & (SHF_ALLOC | SHF_WRITE | SHF_EXECINSTR)) == SHF_ALLOC; }
};

// A word of the file that gives a pointer its initial value.
struct PointerWord {
  std::uint64_t address = 0; // of the pointer
  std::uint64_t offset = 0;  // of the word
  std::uint64_t value = 0;
};

class ElfFile {
public:
  explicit ElfFile(const fs::path& file) : m_file(open(file.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
    [[maybe_unused]] static const auto k_initialised = elf_version(EV_CURRENT);
    if (m_file) {
      m_elf.reset(elf_begin(m_file.get(), ELF_C_READ, nullptr));
    }
  }

  bool is_sound() const {
    return m_elf && elf_kind(m_elf.get()) == ELF_K_ELF && elf_nextscn(m_elf.get(), nullptr) != nullptr;
  }

  // Calls `visit` with each entry of the tables of `type`, and a function that looks up that table's strings.
  template <typename Entry, typename Visit>
  void each_entry(GElf_Word type, Entry* (*get)(Elf_Data*, int, Entry*), const Visit& visit) const {
    for (Elf_Scn* section = nullptr; (section = elf_nextscn(m_elf.get(), section)) != nullptr;) {
      GElf_Shdr header{};
      if (gelf_getshdr(section, &header) == nullptr || header.sh_type != type) {
        continue;
      }
      const auto text_at = [&](std::size_t offset) -> std::string {
        const char* text = elf_strptr(m_elf.get(), header.sh_link, offset);
        return text != nullptr ? text : "";
      };
      Elf_Data* data = elf_getdata(section, nullptr);
      Entry entry{};
      for (int i = 0; data != nullptr && get(data, i, &entry) != nullptr; ++i) {
        visit(entry, text_at);
      }
    }
  }

  std::string machine_code() const {
    std::string code;
    for (Elf_Scn* section = nullptr; (section = elf_nextscn(m_elf.get(), section)) != nullptr;) {
      GElf_Shdr header{};
      const bool executable = gelf_getshdr(section, &header) != nullptr && (header.sh_flags & SHF_EXECINSTR) != 0;
      if (const Elf_Data* data = executable ? elf_rawdata(section, nullptr) : nullptr;
          data != nullptr && data->d_buf != nullptr) {
        code.append(static_cast<const char*>(data->d_buf), data->d_size);
      }
    }
    return code;
  }

  std::optional<std::string> bytes_of(const GElf_Sym& symbol) const {
    Elf_Scn* section = elf_getscn(m_elf.get(), symbol.st_shndx);
    GElf_Shdr header{};
    const Elf_Data* data = gelf_getshdr(section, &header) != nullptr ? elf_rawdata(section, nullptr) : nullptr;
    if (data == nullptr || data->d_buf == nullptr || symbol.st_value - header.sh_addr >= data->d_size) {
      return std::nullopt;
    }
    const std::string_view all(static_cast<const char*>(data->d_buf), data->d_size);
    return std::string(all.substr(symbol.st_value - header.sh_addr, symbol.st_size));
  }

  // Those that are loaded. Their bytes last as long as this object.
  std::vector<Section> loaded_sections() const {
    std::vector<Section> sections;
    for (Elf_Scn* section = nullptr; (section = elf_nextscn(m_elf.get(), section)) != nullptr;) {
      GElf_Shdr header{};
      const bool is_loaded = gelf_getshdr(section, &header) != nullptr && (header.sh_flags & SHF_ALLOC) != 0;
      if (const Elf_Data* data = is_loaded ? elf_rawdata(section, nullptr) : nullptr;
          data != nullptr && data->d_buf != nullptr) {
        sections.push_back({header, {static_cast<const char*>(data->d_buf), data->d_size}});
      }
    }
    return sections;
  }

  // A pointer's value is usually the addend of its relocation. With packed relocations, or in a program that is linked
  // at a fixed address, it lies in the data itself, where any word may be one.
  std::vector<PointerWord> pointer_words() const {
    GElf_Ehdr file_header{};
    if (!is_sound() || gelf_getclass(m_elf.get()) != ELFCLASS64 || gelf_getehdr(m_elf.get(), &file_header) == nullptr) {
      return {};
    }
    const auto sections = loaded_sections();
    const bool are_in_data = file_header.e_type == ET_EXEC || std::ranges::any_of(sections, [](const Section& each) {
                               return each.header.sh_type == k_packed_relocations;
                             });
    std::vector<PointerWord> words;
    for (const auto& [header, bytes] : sections) {
      if (header.sh_type == SHT_RELA) {
        for (std::size_t at = 0; at + sizeof(Elf64_Rela) <= bytes.size(); at += sizeof(Elf64_Rela)) {
          Elf64_Rela relocation{};
          std::memcpy(&relocation, &bytes[at], sizeof relocation);
          if (ELF64_R_SYM(relocation.r_info) == 0) {
            words.push_back({.address = relocation.r_offset,
                             .offset = header.sh_offset + at + offsetof(Elf64_Rela, r_addend),
                             .value = static_cast<std::uint64_t>(relocation.r_addend)});
          }
        }
      } else if (are_in_data && header.sh_type == SHT_PROGBITS && (header.sh_flags & SHF_WRITE) != 0) {
        for (std::size_t at = 0; at + sizeof(std::uint64_t) <= bytes.size(); at += sizeof(std::uint64_t)) {
          PointerWord word{.address = header.sh_addr + at, .offset = header.sh_offset + at};
          std::memcpy(&word.value, &bytes[at], sizeof word.value);
          words.push_back(word);
        }
      }
    }
    return words;
  }

private:
  Descriptor m_file;
  std::unique_ptr<Elf, decltype(&elf_end)> m_elf{nullptr, elf_end};
};

} // namespace

std::optional<Linkage> read_linkage(const fs::path& file) {
  const ElfFile elf(file);
  if (!elf.is_sound()) {
    return std::nullopt;
  }
  Linkage linkage;
  elf.each_entry(SHT_DYNAMIC, gelf_getdyn, [&](const GElf_Dyn& entry, const auto& text_at) {
    if (entry.d_tag == DT_NEEDED) {
      linkage.needed.push_back(text_at(entry.d_un.d_val));
    } else if (entry.d_tag == DT_SONAME) {
      linkage.soname = text_at(entry.d_un.d_val);
    } else if (entry.d_tag == DT_RPATH) {
      linkage.rpath = split(text_at(entry.d_un.d_val), ":");
    } else if (entry.d_tag == DT_RUNPATH) {
      linkage.runpath = split(text_at(entry.d_un.d_val), ":");
    }
  });
  return linkage;
}

std::optional<DynamicSymbols> read_symbols(const fs::path& file) {
  const ElfFile elf(file);
  if (!elf.is_sound()) {
    return std::nullopt;
  }
  DynamicSymbols symbols;
  elf.each_entry(SHT_DYNSYM, gelf_getsym, [&](const GElf_Sym& symbol, const auto& text_at) {
    if (symbol.st_shndx != SHN_UNDEF) {
      symbols.defined.insert(text_at(symbol.st_name));
    } else if (GELF_ST_BIND(symbol.st_info) == STB_GLOBAL) {
      symbols.undefined.insert(text_at(symbol.st_name));
    }
  });
  return symbols;
}

std::optional<std::string> read_machine_code(const fs::path& file) {
  const ElfFile elf(file);
  return elf.is_sound() ? std::optional(elf.machine_code()) : std::nullopt;
}

std::optional<std::string> read_symbol_data(const fs::path& file, const std::string& symbol) {
  const ElfFile elf(file);
  std::optional<std::string> bytes;
  if (elf.is_sound()) {
    elf.each_entry(SHT_DYNSYM, gelf_getsym, [&](const GElf_Sym& entry, const auto& text_at) {
      if (entry.st_shndx != SHN_UNDEF && text_at(entry.st_name) == symbol) {
        bytes = elf.bytes_of(entry);
      }
    });
  }
  return bytes;
}

std::vector<StringPointer> read_string_pointers(const fs::path& file) {
  const ElfFile elf(file);
  const auto words = elf.pointer_words();
  std::vector<StringPointer> pointers;
  for (const auto& section : words.empty() ? std::vector<Section>{} : elf.loaded_sections()) {
    for (const auto& word : words) {
      if (section.holds_constants() && word.value - section.header.sh_addr < section.bytes.size()) {
        const auto rest = section.bytes.substr(word.value - section.header.sh_addr);
        pointers.push_back({.address = word.address, .text = std::string(rest.substr(0, rest.find('\0')))});
      }
    }
  }
  return pointers;
}

void redirect_string_pointers(const fs::path& file, const std::vector<StringPointer>& pointers) {
  const ElfFile elf(file);
  const auto sections = elf.loaded_sections();
  const auto table = std::ranges::find(sections, SHT_STRTAB, [](const Section& each) { return each.header.sh_type; });
  std::map<std::uint64_t, std::uint64_t> targets; // by the address of the pointer
  for (const auto& pointer : pointers) {
    const auto at = table == sections.end() ? std::string::npos : table->bytes.rfind(pointer.text + '\0');
    if (at == std::string::npos) {
      throw Error(ExitCode::failure, "cannot-relocate",
                  fmt::format("`{}` lacks a string that patchelf was to add", file), "try a newer patchelf");
    }
    targets[pointer.address] = table->header.sh_addr + at;
  }
  Descriptor output(open(file.c_str(), O_WRONLY | O_CLOEXEC));
  for (const auto& word : elf.pointer_words()) {
    const auto target = targets.find(word.address);
    if (target != targets.end() &&
        pwrite(output.get(), &target->second, sizeof target->second, static_cast<off_t>(word.offset)) < 0) {
      throw_system_error(errno, fmt::format("cannot write `{}`", file));
    }
  }
}

} // namespace ompiup::os
