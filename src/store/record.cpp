#include "store/record.hpp"

#include "os/files.hpp"
#include "store/record_json.hpp"
#include "tree/manifest.hpp"
#include "tree/stored_json.hpp"

namespace ompiup::store {
namespace {

constexpr int k_record_format = 1;

fs::path record_file(const fs::path& tree) { return tree / tree::k_metadata / "record.json"; }

} // namespace

Record Record::read(const fs::path& tree) {
  Record record;
  tree::read_stored(record_file(tree), k_record_format, [&](const Json& json) {
    json.get_to(record);
    // Without these no default would be safe to act on.
    json.at("generation").get_to(record.generation);
    json.at("status").get_to(record.status);
    json.at("plan").at("name").get_to(record.plan.name);
    json.at("plan").at("prefix").get_to(record.plan.prefix);
  });
  for (auto& file : record.carried_files) {
    file = tree::from_stored_name(file.string());
  }
  return record;
}

void Record::write(const fs::path& tree) const {
  Json json = *this;
  json["format"] = k_record_format;
  std::ranges::transform(carried_files, json["carried_files"].begin(), tree::to_stored_name);
  os::write_file(record_file(tree), json_text(json));
}

std::string_view name_of(Record::Status status) {
  switch (status) {
  case Record::Status::checked:
    return "checked";
  case Record::Status::adopted:
    return "adopted";
  case Record::Status::failed:
    break;
  }
  return "failed";
}

bool has_metadata(const fs::path& tree) { return os::is_present(tree / tree::k_metadata); }

std::string Generation::label() const { return fmt::format("{}@{}", record.plan.name, number()); }

tree::Tree Generation::tree() const {
  const auto& prefix = record.plan.prefix;
  return {.path = live && os::real_path(path) == os::real_path(prefix) ? prefix : path,
          .prefix = prefix,
          .version = record.plan.version};
}

std::string Generation::binaries_digest() const {
  const auto manifest = tree::Manifest::read(path);
  return manifest ? manifest->binaries_digest() : "";
}

os::FileTime Generation::build_time() const { return os::modification_time(path / tree::k_logs / "configure.log"); }

} // namespace ompiup::store
