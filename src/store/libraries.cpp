#include "store/libraries.hpp"

#include "os/files.hpp"
#include "os/mounts.hpp"
#include "os/process_table.hpp"
#include "store/hand_edits.hpp"
#include "tree/manifest.hpp"

namespace ompiup::store {
namespace {

std::string stage_stem(const fs::path& prefix) { return fmt::format(".stage-{}-", prefix.filename()); }

fs::path claim_file(const fs::path& prefix) {
  return prefix.parent_path() / ("." + prefix.filename().string() + ".claim");
}

bool is_deletable_library(const fs::path& prefix, Progress& progress) {
  try {
    os::require_no_mounts(prefix);
    const auto manifest = tree::Manifest::read(prefix);
    if (!manifest || !os::processes_using(prefix).empty()) {
      return false;
    }
    const auto hand_made = manifest->added_or_changed(prefix);
    if (!hand_made.empty()) {
      progress.finding({.id = "hand-edit",
                        .cause = fmt::format("no install uses `{}`, but it stays, since ompiup did not make its `{}`",
                                             prefix, hand_made.front()),
                        .fix = "delete it yourself once you have what you need from it"});
    }
    return hand_made.empty();
  } catch (const std::exception& exception) {
    progress.finding(as_warning(exception));
    return false;
  }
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
    : m_prefix(std::move(prefix)), m_progress(progress), m_modes(root),
      m_lock(lock_in_root(root, ".library-" + m_prefix.filename().string(), m_prefix.string(), wait, progress)) {
  fs::create_directories(m_prefix.parent_path());
  std::ranges::for_each(os::expand_glob(m_prefix.parent_path(), stage_stem(m_prefix) + "*"), os::remove_tree);
}

bool is_whole_library(const fs::path& prefix) {
  const auto manifest = tree::Manifest::read(prefix);
  return manifest && manifest->is_complete(prefix);
}

bool LibraryWriter::claim() const {
  os::replace_file(claim_file(m_prefix), std::to_string(std::chrono::system_clock::now().time_since_epoch().count()));
  return is_whole_library(m_prefix);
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
    os::require_no_mounts(m_prefix);
    if (const auto manifest = tree::Manifest::read(m_prefix)) {
      const auto kept = m_prefix.parent_path().parent_path() / ".store/.kept" / m_prefix.filename();
      for (const auto& file : manifest->added_or_changed(m_prefix)) {
        const auto copy = place_to_keep(m_prefix / file, kept / file);
        os::make_parents_like(m_prefix / file, copy);
        os::copy_entry(m_prefix / file, copy);
        m_progress.finding(
            {.id = "hand-edit",
             .cause = fmt::format("`{}` is made anew, and its changed `{}` is kept as `{}`", m_prefix, file, copy)});
      }
    }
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

Paths unused_libraries(const fs::path& root, const std::vector<plan::Build>& users, Progress& progress) {
  static const Pattern k_name(R"(.+-\d[^-]*-[0-9a-f]{8})");
  std::string named;
  for (const auto& build : users) {
    named += join(build.configure_arguments(), " ");
    for (const auto& feature : build.features) {
      named += fmt::format(" {} {}", feature.prefix, os::real_path(feature.prefix));
    }
  }
  auto libraries = os::expand_glob(libraries_directory(root), "*");
  std::erase_if(libraries, [&](const fs::path& prefix) {
    const auto name = prefix.filename().string();
    return !k_name.matches(name) || os::is_link(prefix) || has_text(named, name) ||
           !is_deletable_library(prefix, progress);
  });
  return libraries;
}

} // namespace ompiup::store
