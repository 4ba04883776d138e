#include "os/elf.hpp"

#include "os/descriptor.hpp"

#include <fcntl.h>
#include <functional>
#include <gelf.h>
#include <memory>

namespace ompiup::os {
namespace {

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

} // namespace ompiup::os
