#include "source/git.hpp"

#include "os/files.hpp"
#include "os/hash.hpp"
#include "os/lock.hpp"
#include "os/process.hpp"
#include "os/tree.hpp"
#include "source/checkout.hpp"

namespace ompiup::source {
namespace {

os::Outcome try_git(const fs::path& directory, const Strings& arguments,
                    std::optional<std::chrono::seconds> timeout = {}) {
  os::Command command{.arguments = {"git", "-c", "gc.auto=0"},
                      .environment = os::Environment::current(),
                      .directory = directory,
                      .timeout = timeout};
  append(command.arguments, arguments);
  for (const char* name : {"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"}) { // set when we run from a git hook
    command.environment.unset(name);
  }
  command.environment.set({{"GIT_TERMINAL_PROMPT", "0"},
                           {"GIT_OPTIONAL_LOCKS", "0"},
                           {"GIT_HTTP_LOW_SPEED_LIMIT", "1"},
                           {"GIT_HTTP_LOW_SPEED_TIME", "60"}});
  return os::capture(command, std::size_t{64} << 20);
}

std::string git_hint(const os::Outcome& outcome) {
  if (outcome.end == os::Outcome::End::not_started) {
    return "install git";
  }
  // git translates "dubious ownership", but not the setting that it advises.
  if (has_text(outcome.err, "safe.directory")) {
    return "another user owns the repository: run this as its owner, or, if you trust them, add it to git's "
           "`safe.directory`";
  }
  return "check the ref, and the repository in `sources.git`";
}

Diagnostic git_failure(const Strings& arguments, const os::Outcome& outcome) {
  return {.code = ExitCode::no_source,
          .id = "git-failed",
          .message = os::without_credentials(fmt::format("`git {}` {}", join(arguments, " "), outcome.describe())),
          .hint = git_hint(outcome),
          .details = lines(os::without_credentials(outcome.err.substr(0, 2000)))};
}

// The full names that a ref may have, the first winning. An annotated tag's commit is listed with `^{}`.
Strings full_ref_names(const std::string& ref) {
  if (ref.starts_with("pr/")) {
    return {fmt::format("refs/pull/{}/head", ref.substr(3)), "refs/heads/" + ref};
  }
  return {fmt::format("refs/tags/{}^{{}}", ref), "refs/tags/" + ref, "refs/heads/" + ref, ref};
}

bool is_commit_name(const std::string& ref) { return Pattern("[0-9a-f]{7,40}").matches(ref); }

bool is_local(const std::string& repository) {
  return repository.starts_with('/') || repository.starts_with("file://");
}

Diagnostic ref_problem(const std::string& message, const std::string& hint) {
  return {.code = ExitCode::no_source, .id = "source-not-found", .message = message, .hint = hint};
}

void ask_for_commit(Resolved& resolved, const Location& repository) {
  const auto names = full_ref_names(resolved.spec.location);
  Strings query{"ls-remote", repository.address}; // before 2.8, git takes `--` for an unknown option here
  append(query, names);
  const auto outcome = try_git({}, query, std::chrono::seconds(60));
  const auto listed = words(outcome.out);
  for (const auto& name : names) {
    if (const auto at = std::ranges::find(listed, name); at != listed.end() && at != listed.begin()) {
      resolved.commit = *std::prev(at);
      return;
    }
  }
  if (outcome.ok()) {
    resolved.problem = ref_problem(fmt::format("`{}` has no ref `{}`", repository.shown(), resolved.spec.location),
                                   "name a branch, a tag, a commit or pr/NUMBER");
  } else {
    resolved.problem = git_failure({"ls-remote", repository.address}, outcome);
  }
}

} // namespace

std::string run_git(const fs::path& directory, const Strings& arguments) {
  auto outcome = try_git(directory, arguments);
  if (!outcome.ok()) {
    throw Error(git_failure(arguments, outcome));
  }
  return std::move(outcome.out);
}

std::string git_install_name(const std::string& ref) {
  return "git-" + Pattern(R"([^\w.+-]+)").replace(ref.substr(0, 100), "-");
}

std::string commit_archive_name(const std::string& commit) { return fmt::format("git-{}.tar.zst", commit); }

fs::path mirrored_commit(const std::string& commit, const profile::SourceSettings& settings) {
  for (const fs::path mirror : settings.mirrors) {
    if (os::is_file(mirror / commit_archive_name(commit))) {
      return mirror / commit_archive_name(commit);
    }
  }
  return {};
}

void resolve_git(Resolved& resolved, const profile::SourceSettings& settings, const recipe::ReleaseRecipe& recipe) {
  const auto& ref = resolved.spec.location;
  const Location repository{.address = settings.git.empty() ? recipe.git : settings.git};
  resolved.locations = {repository};
  resolved.name = git_install_name(ref);
  resolved.version = guess_version(ref, recipe);
  resolved.version_is_guess = true;
  if (settings.git.empty() && !settings.upstream && mirrored_commit(ref, settings).empty()) {
    resolved.problem = ref_problem("the profile turns upstream off, and names no git repository", "set `sources.git`");
  } else if (repository.address.starts_with('-')) {
    resolved.problem = ref_problem(fmt::format("git would take the repository `{}` for an option", repository.shown()),
                                   "give a URL or a path in `sources.git`");
  } else if (is_commit_name(ref)) {
    resolved.commit = ref;
  } else if (settings.offline && !is_local(repository.address)) {
    resolved.problem = ref_problem(fmt::format("cannot ask `{}` for `{}` with --offline", repository.shown(), ref),
                                   "name a commit that was fetched before, or a local repository in `sources.git`");
  } else {
    ask_for_commit(resolved, repository);
  }
  if (resolved.problem) {
    return;
  }
  resolved.pinned_spec = "git:" + resolved.commit;
  resolved.identity = resolved.commit.size() >= 40 ? resolved.pinned_spec : "";
  if (os::is_dir(repository.address)) {
    const auto file = try_git(repository.address, {"show", resolved.commit + ":VERSION"}).out;
    if (const auto version = profile::parse_version_file(file)) {
      resolved.version = *version;
      resolved.version_is_guess = false;
    }
  }
}

GitCache::GitCache(const fs::path& cache, const Resolved& resolved, bool offline)
    : m_repository(resolved.locations.at(0).address),
      m_directory(cache / "git-v1" / os::sha256(m_repository).substr(0, 16)),
      m_offline(offline && !is_local(m_repository)) {}

void GitCache::fetch(Resolved& resolved, Progress& progress) const {
  fs::create_directories(m_directory);
  const auto lock = os::Lock::acquire(m_directory.string() + ".lock",
                                      [&](const auto& holder) { progress.note("wait", "for " + holder); });
  run_git(m_directory, {"init", "--quiet", "--bare"});
  const Strings lookup{"rev-parse", "--verify", "--quiet", resolved.commit + "^{commit}"};
  if (!try_git(m_directory, lookup).ok() && !m_offline) {
    Activity activity(progress, "git fetch");
    // A short name cannot be asked for, and some servers refuse a full one.
    if (!try_git(m_directory,
                 {"fetch", "--quiet", "--", m_repository, fmt::format("+{0}:refs/kept/{0}", resolved.commit)})
             .ok()) {
      Strings everything{
          "fetch", "--quiet", "--", m_repository, "+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*"};
      if (resolved.spec.location.starts_with("pr/")) {
        everything.push_back(fmt::format("+{0}:{0}", full_ref_names(resolved.spec.location).front()));
      }
      run_git(m_directory, everything);
    }
    activity.finish();
  }
  const auto found = try_git(m_directory, lookup);
  if (!found.ok()) {
    throw Error(ref_problem(fmt::format("the commit {} is not in `{}`", resolved.commit,
                                        m_offline ? "the cache" : os::without_credentials(m_repository)),
                            "check the commit's name"));
  }
  resolved.commit = trim(found.out);
  resolved.pinned_spec = "git:" + resolved.commit;
  resolved.identity = resolved.pinned_spec;
  resolved.version = version_from(try_git(m_directory, {"show", resolved.commit + ":VERSION"}).out, resolved.spec.text);
}

Strings GitCache::commits_after(const std::string& first, const std::string& last) const {
  if (!try_git(m_directory, {"merge-base", "--is-ancestor", first, last}).ok()) {
    return {};
  }
  return words(run_git(m_directory, {"rev-list", "--reverse", "--first-parent", first + ".." + last}));
}

void GitCache::check_out(const std::string& commit, const fs::path& destination) const {
  run_git({}, {"clone", "--quiet", "--shared", "--no-checkout", m_directory.string(), destination.string()});
  run_git(destination, {"remote", "set-url", "origin", m_repository}); // submodules may be named relative to it
  run_git(destination, {"checkout", "--quiet", "--detach", commit});
  run_git(destination, {"-c", m_offline ? "protocol.allow=never" : "advice.detachedHead=false", "-c",
                        is_local(m_repository) ? "protocol.file.allow=always" : "protocol.file.allow=never",
                        "submodule", "update", "--quiet", "--init", "--recursive"});
  Paths repositories;
  os::walk(destination, [&](const fs::path& relative, const struct stat&) {
    if (relative.filename() == ".git") {
      repositories.push_back(destination / relative);
    }
  });
  std::ranges::for_each(repositories, os::remove_tree);
}

} // namespace ompiup::source
