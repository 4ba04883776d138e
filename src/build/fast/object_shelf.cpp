#include "build/fast/object_shelf.hpp"

#include "base/json.hpp"
#include "os/files.hpp"
#include "os/hash.hpp"
#include "os/tree.hpp"

namespace ompiup::build {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ObjectShelf::Entry, inputs, macros, digest)

namespace {

constexpr const char* k_shelf_index = "objects.json";
constexpr std::size_t k_max_shelf_file = std::size_t{1} << 30;

std::string shelf_name(const Compilation& compilation) {
  return os::sha256(fmt::format("{}\n{}\n{}\n{}", compilation.directory, compilation.source, compilation.target,
                                join(compilation.command, std::string(1, '\0'))));
}

} // namespace

ObjectShelf::ObjectShelf(fs::path directory) : m_directory(std::move(directory)) {
  if (const auto text = os::try_read(m_directory / k_shelf_index, k_max_shelf_file)) {
    const auto index = Json::parse(*text);
    index.at("files").get_to(m_files);
    index.at("entries").get_to(m_entries);
  }
}

void ObjectShelf::write(const fs::path& directory, const std::vector<Compiled>& objects, InputDigests& digests) {
  Strings files;
  std::unordered_map<std::string, std::size_t> places;
  std::map<std::string, Entry> entries;
  fs::create_directories(directory);
  for (const auto& [compilation, inputs] : objects) {
    const auto object = os::read_file(compilation.directory / compilation.object(), k_max_shelf_file);
    Entry entry{.macros = digests.macros_used(inputs, object)};
    const auto digest = digests.digest(inputs, entry.macros);
    if (!digest) {
      continue;
    }
    entry.digest = *digest;
    for (const auto& file : inputs) {
      const auto [place, is_new] = places.try_emplace(file, files.size());
      if (is_new) {
        files.push_back(file);
      }
      entry.inputs.push_back(place->second);
    }
    os::write_file(directory / shelf_name(compilation), object);
    entries[shelf_name(compilation)] = entry;
  }
  os::write_file(directory / k_shelf_index, json_text({{"files", files}, {"entries", entries}}, -1));
}

std::optional<Strings> ObjectShelf::restore(const Compilation& compilation, InputDigests& digests) const {
  const auto found = m_entries.find(shelf_name(compilation));
  if (found == m_entries.end()) {
    return std::nullopt;
  }
  const auto& [name, entry] = *found;
  Strings inputs;
  std::ranges::transform(entry.inputs, std::back_inserter(inputs),
                         [&](std::size_t place) { return m_files.at(place); });
  if (digests.digest(inputs, entry.macros) != entry.digest) {
    return std::nullopt;
  }
  os::copy_entry(m_directory / name, compilation.directory / compilation.object());
  return inputs;
}

} // namespace ompiup::build
