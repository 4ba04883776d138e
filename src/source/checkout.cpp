#include "source/checkout.hpp"

#include "os/files.hpp"
#include "os/hash.hpp"
#include "os/signals.hpp"
#include "os/tree.hpp"
#include "source/git.hpp"

namespace ompiup::source {
namespace {

void add_git_files(Paths& files, const fs::path& top, const fs::path& module) {
  const auto listing = run_git(top / module, {"ls-files", "-z", "--cached", "--others", "--exclude-standard"});
  for (const auto& name : split(listing, {"\0", 1})) {
    const auto relative = module / (name.ends_with('/') ? name.substr(0, name.size() - 1) : name);
    const auto status = os::link_status(top / relative);
    if (status && !S_ISDIR(status->st_mode)) {
      files.push_back(relative);
    } else if (status && is_git_checkout(top / relative)) {
      add_git_files(files, top, relative);
    } else if (status && os::list_directory(top / relative).empty()) {
      throw Error(ExitCode::no_source, "missing-submodule",
                  fmt::format("the submodule `{}` of `{}` is not checked out", relative, top),
                  "run `git submodule update --init --recursive` there");
    }
  }
}

// An earlier build's objects would be linked in as they are.
bool is_made_by_build(const fs::path& file) {
  static const Pattern k_built(
      R"((^|/)(\.libs/|\.deps/|autom4te\.cache/|config\.(status|log|cache)$)|\.(o|lo|la|mod)$)");
  return k_built.found_in(file.string());
}

Paths files_below(const fs::path& directory) {
  Paths files;
  os::walk(directory, [&](const fs::path& relative, const struct stat& status) {
    if (S_ISREG(status.st_mode) || S_ISLNK(status.st_mode)) {
      files.push_back(relative);
    }
  });
  return files;
}

// The build gets a copy of what such a link leads to. Through the link itself it could write to the user's files.
bool leads_out_of(const fs::path& directory, const fs::path& link) {
  if (!os::is_link(link) || !(os::is_file(link) || os::is_dir(link))) {
    return false;
  }
  return os::link_target(link).is_absolute() || !is_within(os::real_path(link), os::real_path(directory));
}

// The files of a source directory, by their paths in it.
class Checkout {
public:
  explicit Checkout(fs::path directory) : m_directory(std::move(directory)) {
    if (is_git_checkout(m_directory)) {
      add_git_files(m_own, m_directory, {});
    } else {
      m_own = files_below(m_directory);
    }
    std::erase_if(m_own, is_made_by_build);
    std::sort(m_own.begin(), m_own.end());
    for (const auto& file : m_own) {
      if (leads_out_of(m_directory, m_directory / file)) {
        follow(file, {os::real_path(m_directory)});
      } else {
        m_copied_as_they_are.push_back(file);
      }
    }
  }

  // Both digests take the files' content from `contents`, which is the checkout or a copy of it.
  std::string identity(const fs::path& contents) const { return "tree:" + digest(m_own, contents); }

  std::string linked_sha256(const fs::path& contents) const {
    if (m_followed.empty()) {
      return "";
    }
    std::string listing = digest(m_links_behind_links, contents);
    for (const auto& file : m_followed) {
      listing += fmt::format("{} {} {}\n", os::hash_file(contents / file), os::is_program(m_directory / file), file);
    }
    return os::sha256(listing);
  }

  Paths linked_files() const {
    Paths files;
    for (const auto& file : m_followed) {
      files.push_back(os::real_path(m_directory / file));
    }
    return files;
  }

  void copy_to(const fs::path& destination) const {
    const auto copy = [&](const fs::path& from, const fs::path& file) {
      os::throw_if_interrupted();
      os::copy_entry(from, destination / file);
      if (!os::is_link(destination / file)) {
        fs::permissions(destination / file, fs::add_perms | fs::owner_write);
      }
    };
    for (const auto* files : {&m_copied_as_they_are, &m_links_behind_links}) {
      for (const auto& file : *files) {
        copy(m_directory / file, file);
      }
    }
    for (const auto& file : m_followed) {
      copy(os::real_path(m_directory / file), file);
    }
  }

private:
  // `above` holds the directories that led here, so that a loop of links ends.
  void follow(const fs::path& link, Paths above) {
    const auto target = os::real_path(m_directory / link);
    if (os::is_file(target)) {
      m_followed.push_back(link);
      return;
    }
    if (std::ranges::any_of(above, [&](const fs::path& directory) { return is_within(directory, target); })) {
      return;
    }
    above.push_back(target);
    for (const auto& file : files_below(target)) {
      if (is_made_by_build(file) || contains(file, ".git")) {
        continue;
      }
      if (leads_out_of(target, target / file)) {
        follow(link / file, above);
      } else if (os::is_link(target / file)) {
        m_links_behind_links.push_back(link / file);
      } else {
        m_followed.push_back(link / file);
      }
    }
  }

  // A link counts by its text.
  std::string digest(const Paths& files, const fs::path& contents) const {
    std::string listing;
    for (const auto& file : files) {
      os::throw_if_interrupted();
      const auto path = m_directory / file;
      const auto content = os::is_link(path) ? os::link_target(path).string() : os::hash_file(contents / file);
      listing += fmt::format("{} {} {}\n", content, os::is_program(path), file);
    }
    return os::sha256(listing);
  }

  fs::path m_directory;
  Paths m_own;
  Paths m_copied_as_they_are; // its own files, and its links that stay inside
  Paths m_followed;           // the files that are reached through a link that leads out
  Paths m_links_behind_links;
};

} // namespace

bool is_git_checkout(const fs::path& directory) { return os::is_present(directory / ".git"); }

Version version_from(const std::optional<std::string>& version_file, const std::string& source) {
  const auto version = profile::parse_version_file(version_file.value_or(""));
  if (!version) {
    throw Error(
        ExitCode::no_source, "not-open-mpi",
        fmt::format("`{}` is not Open MPI's source: it has no VERSION file that gives a version", source),
        "name a release archive, or the top directory of a checkout; `ompiup import FILE` takes an exported install");
  }
  return *version;
}

void resolve_checkout(Resolved& resolved) {
  const fs::path directory = resolved.spec.location;
  resolved.version = version_from(os::try_read(directory / "VERSION"), directory.string());
  auto label = directory.filename().string();
  if (is_git_checkout(directory)) {
    resolved.commit = trim(run_git(directory, {"rev-parse", "HEAD"}));
    const auto branch = trim(run_git(directory, {"rev-parse", "--abbrev-ref", "HEAD"}));
    label = branch == "HEAD" ? resolved.commit.substr(0, 7) : branch;
  }
  resolved.name = git_install_name(label);
  const bool has_sound_configure = resolved.commit.empty() && os::is_file(directory / "configure");
  resolved.needs_autogen = !has_sound_configure && !os::expand_glob(directory, "autogen.[ps][lh]").empty();
  const Checkout checkout(directory);
  resolved.identity = checkout.identity(directory);
  resolved.linked_sha256 = checkout.linked_sha256(directory);
  resolved.linked_files = checkout.linked_files();
}

bool copy_checkout(const Resolved& resolved, const fs::path& destination) {
  const Checkout checkout(resolved.spec.location);
  checkout.copy_to(destination);
  return checkout.identity(destination) == resolved.identity &&
         checkout.linked_sha256(destination) == resolved.linked_sha256;
}

} // namespace ompiup::source
