#include "store/libraries.hpp"

#include "os/files.hpp"
#include "tree/manifest.hpp"

namespace ompiup::store {
namespace {

std::string stage_stem(const fs::path& prefix) { return fmt::format(".stage-{}-", prefix.filename()); }

fs::path claim_file(const fs::path& prefix) {
  return prefix.parent_path() / ("." + prefix.filename().string() + ".claim");
}

} // namespace

fs::path libraries_directory(const fs::path& root) { return root / ".libraries"; }

std::vector<Version> built_library_versions(const fs::path& root, const std::string& name) {
  std::vector<Version> versions;
  for (const auto& prefix : os::expand_glob(libraries_directory(root), name + "-*-*")) {
    if (const auto version = Version::parse(Pattern(R"(-(\d[^-]*)-\w+$)").capture(prefix.filename().string()))) {
      versions.push_back(*version);
    }
  }
  return versions;
}

LibraryWriter::LibraryWriter(const fs::path& root, fs::path prefix, bool wait, Progress& progress)
    : m_prefix(std::move(prefix)), m_modes(root),
      m_lock(lock_in_root(root, ".library-" + m_prefix.filename().string(), m_prefix.string(), wait, progress)) {
  fs::create_directories(m_prefix.parent_path());
  std::ranges::for_each(os::expand_glob(m_prefix.parent_path(), stage_stem(m_prefix) + "*"), os::remove_tree);
}

bool LibraryWriter::claim() const {
  os::replace_file(claim_file(m_prefix), std::to_string(std::chrono::system_clock::now().time_since_epoch().count()));
  const auto manifest = os::is_dir(m_prefix) ? tree::Manifest::read(m_prefix) : std::nullopt;
  return manifest && manifest->missing_or_resized(m_prefix).empty();
}

std::unique_ptr<os::TemporaryDirectory> LibraryWriter::make_stage() const {
  return std::make_unique<os::TemporaryDirectory>(m_prefix.parent_path(), stage_stem(m_prefix));
}

void LibraryWriter::publish(const fs::path& tree) const {
  fs::create_directories(tree / tree::k_metadata);
  tree::Manifest::scan(tree).write(tree);
  m_modes.apply_to_tree(tree, {});
  os::sync_tree(tree);
  const auto damaged = make_stage();
  if (os::is_present(m_prefix)) {
    fs::rename(m_prefix, damaged->path() / "tree");
  }
  fs::rename(tree, m_prefix);
  os::sync_directory(m_prefix.parent_path());
}

bool LibraryWriter::remove_if_unclaimed(std::chrono::system_clock::time_point since) const {
  if (parse_integer(os::try_read(claim_file(m_prefix)).value_or("")) > since.time_since_epoch().count()) {
    return false;
  }
  fs::rename(m_prefix, make_stage()->path() / "tree");
  fs::remove(claim_file(m_prefix));
  return true;
}

Paths unused_libraries(const fs::path& root, const Paths& used) {
  Paths real;
  std::ranges::transform(used, std::back_inserter(real), os::real_path);
  auto libraries = os::expand_glob(libraries_directory(root), "*-*-*");
  std::erase_if(libraries,
                [&](const fs::path& prefix) { return !has_metadata(prefix) || contains(real, os::real_path(prefix)); });
  return libraries;
}

} // namespace ompiup::store
