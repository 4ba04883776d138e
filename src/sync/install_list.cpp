#include "sync/install_list.hpp"

#include "os/files.hpp"
#include "source/claims.hpp"

namespace ompiup::sync {
namespace {

using profile::LockFile;

// A lock chooses code that will be run. In a directory that is closed to strangers, one of a colleague's is as good as
// the profile beside it; not so in /tmp, or where the profile was merely found.
void refuse_foreign_lock(const fs::path& lock_file, const fs::path& profile_file, bool profile_is_named) {
  const auto lock = os::link_status(lock_file);
  const auto profile = os::link_status(profile_file);
  const auto directory = os::link_status(os::real_path(lock_file.parent_path()));
  if (!lock || !profile || !directory || contains(std::array<uid_t, 3>{0, geteuid(), profile->st_uid}, lock->st_uid)) {
    return;
  }
  const bool is_open = (directory->st_mode & S_IWOTH) != 0;
  if (is_open || (!profile_is_named && lock_file.parent_path() == fs::current_path())) {
    throw Error(ExitCode::usage, "foreign-profile",
                fmt::format("`{}` belongs to another user, and chooses what is built", lock_file),
                is_open
                    ? "keep the profile in a directory that not everyone can write"
                    : fmt::format("if you trust it, name the profile with `--profile {}`", profile_file.filename()));
  }
}

// `fetch` leaves a copy of the lock in a mirror, for a site to which only the profile was carried.
profile::Pins known_pins(const fs::path& lock_file, const profile::Profile& profile) {
  if (os::is_present(lock_file)) {
    return LockFile::read(lock_file).pins();
  }
  for (const auto& mirror : profile.sources.mirrors) {
    if (const auto copy = fs::path(mirror) / LockFile::k_name; os::is_file(copy)) {
      return LockFile::read(copy).pins();
    }
  }
  return {};
}

// A mirror that is behind, or an index that is out of reach, must not move a pin back.
bool is_older(const profile::Pin& fresh, const profile::Pin& old) {
  if (fresh.resolved.starts_with("nightly:")) {
    return fresh.resolved < old.resolved;
  }
  return !fresh.resolved.starts_with("git:") && fresh.version < old.version;
}

profile::Pin pin_of(const install::Context& context, source::Source& source) {
  context.report(source.resolved().findings);
  source.fetch();
  source.keep_in_cache();
  return {.resolved = source.resolved().pinned_spec,
          .version = source.resolved().version,
          .sha256 = source.provenance().sha256};
}

} // namespace

void ListedInstall::attempt(const std::function<void()>& step) {
  try {
    if (!failure) {
      step();
    }
  } catch (const std::exception& exception) {
    failure = diagnose_exception(exception);
    if (failure->id != "bad-profile") {
      failure->message = origin + ": " + failure->message;
    }
    if (failure->code == ExitCode::usage) {
      throw Error(*failure);
    }
  }
}

InstallList::InstallList(const install::Context& context, const Strings& names, LockOptions options)
    : m_context(context), m_options(options), m_profile_file(context.profiles.own_file()),
      m_lock_file(m_profile_file.parent_path() / LockFile::k_name) {
  for (const auto& entry : profile::install_entries(context.profile, context.recipes)) {
    m_installs.push_back({.request = {.flags = entry.flags, .entry = entry},
                          .origin = entry.spec_node.origin(),
                          .name = entry.flags.name.empty() ? entry.spec_node.text() : entry.flags.name});
  }
  if (m_installs.empty()) {
    throw Error(ExitCode::usage, "no-installs",
                m_profile_file.empty() ? "no profile is in effect"
                                       : fmt::format("`{}` lists no installs", m_profile_file),
                "write a line such as `installs: [5.0.7]` in ./ompiup.yaml, or name a profile with --profile");
  }
  refuse_foreign_lock(m_lock_file, m_profile_file, !context.profiles.flags().profile.empty());
  m_pins = known_pins(m_lock_file, context.profile);
  for (auto& listed : m_installs) {
    listed.request.pins = options.update && names.empty() ? profile::Pins{} : m_pins;
    resolve(listed);
  }
  select(names);
  if (options.locked) {
    require_pins();
  }
}

void InstallList::resolve(ListedInstall& listed) const {
  auto& request = listed.request;
  listed.attempt([&] {
    request.spec = request.entry.value().spec();
    auto& resolved = listed.resolved.emplace(request.source(m_context).resolved());
    const auto key = request.pin_key(m_context);
    if (!request.pins.contains(key) && m_pins.contains(key) && !resolved.problem &&
        is_older({.resolved = resolved.pinned_spec, .version = resolved.version}, m_pins.at(key))) {
      m_context.progress.finding({.id = "pin-kept",
                                  .cause = fmt::format("the newest `{}` to be found now is {}, so it stays at {}", key,
                                                       resolved.pinned_spec, m_pins.at(key).resolved),
                                  .fix = "check that upstream or an up-to-date mirror can be reached"});
      request.pins[key] = m_pins.at(key);
      resolved = request.source(m_context).resolved();
    }
    listed.name = request.install_name(resolved, request.profile(m_context, resolved.version));
    if (resolved.problem) {
      throw Error(*resolved.problem);
    }
  });
}

void InstallList::select(const Strings& names) {
  const auto is_called = [&](const ListedInstall& listed, const std::string& name) {
    return listed.name == name || (listed.request.spec.text == name && find_named(m_installs, name) == nullptr);
  };
  for (const auto& name : names) {
    if (std::ranges::none_of(m_installs, [&](const ListedInstall& listed) { return is_called(listed, name); })) {
      throw Error(ExitCode::usage, "not-listed", fmt::format("`{}` lists no install `{}`", m_profile_file, name),
                  suggest(name, names_of(m_installs), "it lists " + join(names_of(m_installs), ", ")));
    }
  }
  for (auto& listed : m_installs) {
    listed.selected =
        names.empty() || std::ranges::any_of(names, [&](const auto& name) { return is_called(listed, name); });
    if (listed.selected && m_options.update && !names.empty()) {
      listed.request.pins.erase(listed.request.pin_key(m_context)); // its libraries are others' too
      listed.failure.reset();
      resolve(listed);
    }
  }
}

void InstallList::pin(ListedInstall& listed) {
  auto& request = listed.request;
  const auto settle = [&](const std::string& spec, const std::function<source::Source()>& source) {
    if (request.pins.contains(spec)) {
      return;
    }
    if (!m_fresh.contains(spec)) {
      auto fetched = source();
      m_fresh[spec] = pin_of(m_context, fetched);
    }
    request.pins[spec] = m_pins[spec] = m_fresh[spec];
  };
  if (request.spec.can_be_pinned()) {
    settle(request.pin_key(m_context), [&] { return request.source(m_context); });
  }
  if (m_fresh.contains(request.pin_key(m_context))) {
    resolve(listed);
  }
  const auto profile = request.profile(m_context, listed.resolved.value().version);
  for (const auto& library :
       install::wanted_libraries(m_context, profile, listed.resolved.value().version, request.pins)) {
    settle(library.spec, [&] { return library.source(m_context, profile); });
  }
}

Strings InstallList::specs_of(const ListedInstall& listed) const {
  const auto& request = listed.request;
  auto specs =
      request.spec.text.empty() || !request.spec.can_be_pinned() ? Strings{} : Strings{request.pin_key(m_context)};
  const auto release = listed.resolved ? std::optional(listed.resolved->version) : std::nullopt;
  for (const auto& library : install::wanted_libraries(m_context, request.profile(m_context, release),
                                                       release.value_or(Version()), request.pins)) {
    specs.push_back(library.spec);
  }
  return specs;
}

void InstallList::require_pins() const {
  Strings missing;
  for (const auto& listed : m_installs) {
    if (!listed.selected) {
      continue;
    }
    for (const auto& spec : specs_of(listed)) {
      if (!listed.request.pins.contains(spec)) {
        missing.push_back(listed.origin + ": " + spec);
      }
    }
  }
  if (!missing.empty()) {
    throw Error({.code = ExitCode::usage,
                 .id = "lock-outdated",
                 .message = fmt::format("`{}` does not pin all that the profile lists", m_lock_file),
                 .hint = "run `ompiup sync` without --locked, and commit the lock",
                 .details = missing});
  }
}

profile::Pins InstallList::used_pins() const {
  profile::Pins used;
  for (const auto& listed : m_installs) {
    for (const auto& spec : specs_of(listed)) {
      if (m_pins.contains(spec)) {
        used[spec] = m_pins.at(spec);
      }
    }
  }
  return used;
}

void InstallList::copy_pins(const fs::path& directory) const {
  const auto file = directory / LockFile::k_name;
  auto lock = LockFile::read(file);
  const auto pins = used_pins();
  // A profile beside that lock goes by it, so its pins are not this profile's to move.
  const bool has_own_profile =
      !os::expand_glob(directory, "*.y*ml").empty() && os::real_path(file) != os::real_path(m_lock_file);
  for (const auto& [spec, pin] : pins) {
    const auto earlier = lock.pins().find(spec);
    if (earlier == lock.pins().end() || earlier->second == pin) {
      continue;
    }
    const auto difference =
        fmt::format("`{}` pins `{}` to {}, and this profile to {}", file, spec, earlier->second.resolved, pin.resolved);
    if (has_own_profile) {
      throw Error(ExitCode::failure, "file-exists", difference,
                  "the sources were fetched; carry this profile's own lock along with it");
    }
    m_context.progress.finding({.id = "pin-moved",
                                .cause = difference + ", which replaces it",
                                .fix = "carry each profile's own lock along with it, if this mirror serves several"});
  }
  lock.add(m_profile_file, pins);
  os::replace_file(file, lock.text());
}

void InstallList::write_lock() const {
  auto lock = LockFile::read(m_lock_file);
  const auto before = lock.text();
  lock.assign(m_profile_file, used_pins());
  if (lock.text() == before) {
    return;
  }
  if (!os::can_write_in(m_lock_file.parent_path())) {
    m_context.progress.finding({.id = "lock-not-written",
                                .cause = fmt::format("cannot write `{}`, so what floats is not pinned", m_lock_file),
                                .fix = "sync from a copy of the profile in a directory of yours"});
    return;
  }
  os::replace_file(os::real_path(m_lock_file), lock.text());
  m_context.progress.note("lock", fmt::format("wrote {}", m_lock_file));
}

bool InstallList::pin() {
  for (auto& listed : m_installs) {
    if (listed.selected) {
      listed.attempt([&] { pin(listed); });
    }
  }
  if (!m_options.locked) {
    write_lock();
  }
  source::claim_for_lock(m_context.profile.cache, m_lock_file);
  return !m_fresh.empty();
}

} // namespace ompiup::sync
