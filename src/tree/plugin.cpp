#include "tree/plugin.hpp"

#include "base/pattern.hpp"
#include "os/elf.hpp"
#include "os/files.hpp"

#include <cstring>

namespace ompiup::tree {
namespace {

// How mca_base_component_t begins under MCA 2.1. It holds no pointer, so its bytes need no relocation.
struct ComponentHead {
  Version::Numbers interface;
  std::array<char, 16> project;
  Version::Numbers project_version;
  std::array<char, 32> framework;
  Version::Numbers framework_version;
  std::array<char, 64> name;
  Version::Numbers component_version;
};
static_assert(sizeof(ComponentHead) == 160);

constexpr Version::Numbers k_mca_2_0{2, 0, 0};
constexpr Version::Numbers k_mca_2_1{2, 1, 0};
constexpr std::size_t k_max_library_scan = std::size_t{256} << 20;

std::string_view interface_bytes(const Version::Numbers& numbers) {
  return {reinterpret_cast<const char*>(numbers.data()), sizeof numbers}; // NOLINT(*-reinterpret-cast)
}

// Empty unless the field is a name followed by nothing but padding.
template <std::size_t Size> std::string padded_name(const std::array<char, Size>& field) {
  static const Pattern k_name(R"(([A-Za-z][\w .-]*)\x00+)");
  const auto groups = k_name.parse({field.data(), field.size()});
  return groups ? groups->front() : "";
}

std::optional<Declaration> parse_component_head(std::string_view bytes) {
  ComponentHead head{};
  if (bytes.size() < sizeof head) {
    return std::nullopt;
  }
  std::memcpy(&head, bytes.data(), sizeof head);
  const auto project = padded_name(head.project);
  if (head.interface != k_mca_2_1 || project.empty() || padded_name(head.framework).empty()) {
    return std::nullopt;
  }
  const auto version = [](const Version::Numbers& numbers) { return Version(numbers[0], numbers[1], numbers[2]); };
  return Declaration{project, version(head.project_version), version(head.component_version)};
}

} // namespace

std::string component_of(const fs::path& plugin) {
  static const Pattern k_file_name(R"((?:[a-z]+_)?mca_([^_]+)_(.+))");
  const auto groups = k_file_name.parse(plugin.stem().string());
  return groups ? join(*groups, "/") : "";
}

std::string component_symbol(const fs::path& plugin) { return plugin.stem().string() + "_component"; }

std::optional<Declaration> read_declaration(const fs::path& plugin) {
  const auto bytes = os::read_symbol_data(plugin, component_symbol(plugin)).value_or("");
  return bytes.starts_with(interface_bytes(k_mca_2_0)) ? Declaration{} : parse_component_head(bytes);
}

std::vector<Declaration> linked_declarations(const fs::path& file) {
  // The PMIx inside Open MPI 3 and 4 hides its symbols, so the structures are sought by their first bytes.
  const auto content = os::try_read(file, k_max_library_scan).value_or("");
  const auto mark = interface_bytes(k_mca_2_1);
  std::vector<Declaration> declarations;
  for (auto at = content.find(mark); at != std::string::npos; at = content.find(mark, at + 1)) {
    if (const auto declaration = parse_component_head(std::string_view(content).substr(at))) {
      declarations.push_back(*declaration);
    }
  }
  return declarations;
}

} // namespace ompiup::tree
