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

Paths source_files(const fs::path& directory) {
  // An earlier build's objects would be linked in as they are.
  static const Pattern k_built(
      R"((^|/)(\.libs/|\.deps/|autom4te\.cache/|config\.(status|log|cache)$)|\.(o|lo|la|mod)$)");
  Paths files;
  if (is_git_checkout(directory)) {
    add_git_files(files, directory, {});
  } else {
    os::walk(directory, [&](const fs::path& relative, const struct stat& status) {
      if (S_ISREG(status.st_mode) || S_ISLNK(status.st_mode)) {
        files.push_back(relative);
      }
    });
  }
  std::erase_if(files, [](const fs::path& file) { return k_built.found_in(file.string()); });
  std::sort(files.begin(), files.end());
  return files;
}

} // namespace

bool is_git_checkout(const fs::path& directory) { return os::is_present(directory / ".git"); }

Version version_from(const std::optional<std::string>& version_file, const std::string& source) {
  const auto version = profile::parse_version_file(version_file.value_or(""));
  if (!version) {
    throw Error(ExitCode::no_source, "not-open-mpi",
                fmt::format("`{}` is not Open MPI's source: it has no VERSION file that gives a version", source),
                "name a release archive, or the top directory of a checkout");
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

  std::string listing;
  for (const auto& file : source_files(directory)) {
    os::throw_if_interrupted();
    const auto path = directory / file;
    listing += fmt::format("{} {} {}\n", os::is_link(path) ? os::link_target(path).string() : os::hash_file(path),
                           os::is_program(path), file);
  }
  resolved.identity = "tree:" + os::sha256(listing);
}

void copy_checkout(const fs::path& directory, const fs::path& destination) {
  for (const auto& file : source_files(directory)) {
    os::throw_if_interrupted();
    const auto from = directory / file;
    // Through a link that leads back into the checkout, the build could write to it.
    const bool leads_out = os::is_link(from) && (os::link_target(from).is_absolute() ||
                                                 !is_within(os::real_path(from), os::real_path(directory)));
    if (leads_out && os::is_dir(from)) {
      os::copy_tree(os::real_path(from), destination / file);
    } else {
      os::copy_entry(leads_out && os::is_file(from) ? os::real_path(from) : from, destination / file);
    }
    if (!os::is_link(destination / file)) {
      fs::permissions(destination / file, fs::add_perms | fs::owner_write);
    }
  }
}

} // namespace ompiup::source
