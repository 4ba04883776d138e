#include "base/json.hpp"
#include "os/archive.hpp"
#include "os/files.hpp"
#include "os/hash.hpp"
#include "os/tree.hpp"
#include "source/git.hpp"
#include "source/source.hpp"

namespace ompiup::source {
namespace {

// In the form of upstream's own files, so that a mirror vouches for its archives and knows its newest releases.
void describe_in_mirror(const fs::path& file, const Resolved& resolved, const std::string& sha256) {
  const auto directory = file.parent_path();
  const auto label = profile::label_of_archive(file);
  if (label.empty() || resolved.spec.kind == profile::Spec::Kind::url) {
    return;
  }
  os::replace_file(directory / fmt::format("build-openmpi-{}.json", label),
                   json_text({{"files", {{file.filename().string(), {{"sha256", sha256}}}}}}));
  Strings releases;
  for (const auto& archive : os::expand_glob(directory, "openmpi-[0-9]*.tar.*")) {
    releases.push_back(profile::label_of_archive(archive));
  }
  fs::create_directories(directory / "software/ompi");
  os::replace_file(directory / "software/ompi/releases.json",
                   json_text({{"series", Json::array({Json{{"releases", releases}}})}}));
}

} // namespace

bool Source::pack(const fs::path& archive) {
  fetch();
  const os::TemporaryDirectory draft(archive.parent_path(), ".draft-");
  if (m_archive.empty()) {
    // A tree rather than a repository, since its submodules live in others.
    os::pack_archive(unpack(draft.path()).directory, draft.path() / "archive");
  } else {
    copy_archive(draft.path() / "archive");
  }
  fs::rename(draft.path() / "archive", archive);
  return !m_resolved.commit.empty();
}

fs::path Source::copy_to_mirror(const fs::path& directory) {
  fetch();
  if (m_resolved.spec.kind == profile::Spec::Kind::git) {
    auto file = directory / commit_archive_name(m_resolved.commit);
    if (!os::is_file(file)) {
      pack(file);
    }
    return file;
  }
  auto file =
      directory / (m_resolved.spec.kind == profile::Spec::Kind::url ? m_resolved.file_name : m_archive.filename());
  if (!os::is_file(file) || os::hash_file(file) != m_provenance.sha256) {
    pack(file);
  }
  describe_in_mirror(file, m_resolved, m_provenance.sha256);
  return file;
}

} // namespace ompiup::source
