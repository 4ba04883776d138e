#include "source/claims.hpp"

#include "base/pattern.hpp"
#include "os/files.hpp"
#include "os/hash.hpp"

namespace ompiup::source {
namespace {

// A claim holds its holder's path, and then a sum on each line. A lock also has a link of the same name.
fs::path claims_directory(const fs::path& cache) { return cache / "claims-v1"; }
fs::path lock_links_directory(const fs::path& cache) { return cache / "locks-v1"; }
std::string claim_name(const fs::path& holder) { return os::sha256(holder.string()).substr(0, 16); }

Strings sums_in_text(const std::string& text) { return Pattern(R"(\b([0-9a-f]{64})\b)").capture_all(text); }

} // namespace

Strings sums_in_lock(const fs::path& lock_file) { return sums_in_text(os::try_read(lock_file).value_or("")); }

void claim_downloads(const fs::path& cache, const fs::path& holder, const Strings& sha256s) {
  const auto file = claims_directory(cache) / claim_name(holder);
  const auto text = fmt::format("{}\n{}\n", holder, join(sha256s, "\n"));
  try {
    if (sha256s.empty() && !os::is_file(holder)) {
      fs::remove(file);
    } else if (os::try_read(file) != text) {
      fs::create_directories(file.parent_path());
      os::replace_file(file, text);
    }
  } catch (const std::exception&) { // NOLINT(bugprone-empty-catch): the install itself is sound
  }
}

void claim_for_lock(const fs::path& cache, const fs::path& lock_file) {
  const auto link = lock_links_directory(cache) / claim_name(lock_file);
  if (!os::is_file(lock_file) || !os::can_write_in(link.parent_path())) {
    return;
  }
  claim_downloads(cache, lock_file, sums_in_lock(lock_file));
  if (!os::is_link(link)) {
    fs::create_directories(link.parent_path());
    os::replace_link(link, lock_file);
  }
}

std::optional<Strings> claimed_downloads(const fs::path& cache, const fs::path& own_root, Progress& progress) {
  const auto note_unseen = [&](const fs::path& holder, const std::string& what_stays, const Paths& files) {
    progress.finding({.id = "claim-kept",
                      .severity = Severity::notice,
                      .cause = fmt::format("`{}` cannot be seen, so {}", holder, what_stays),
                      .fix = fmt::format("if it is gone for good, run `rm -f {}`", fmt::join(files, " "))});
  };
  Strings sums;
  for (const auto& link : os::expand_glob(lock_links_directory(cache), "*")) {
    if (!os::try_read(link, 1) && !os::is_file(claims_directory(cache) / link.filename())) {
      note_unseen(os::link_target(link), "every download stays", {link});
      return std::nullopt;
    }
    append(sums, sums_in_lock(link));
  }
  for (const auto& file : os::expand_glob(claims_directory(cache), "*")) {
    const auto text = os::try_read(file);
    if (!text) {
      note_unseen(file, "every download stays", {file});
      return std::nullopt;
    }
    const fs::path holder = first_line(*text);
    const auto link = lock_links_directory(cache) / file.filename();
    if (is_within(holder, own_root / ".store") || os::try_read(link, 1)) {
      continue;
    }
    const auto claimed = sums_in_text(*text);
    if (!claimed.empty() && !os::is_present(holder)) {
      note_unseen(holder, "the downloads that it needed stay", {file, link});
    }
    append(sums, claimed);
  }
  return sums;
}

} // namespace ompiup::source
