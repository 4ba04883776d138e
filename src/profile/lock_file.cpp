#include "profile/lock_file.hpp"

#include "base/quote.hpp"
#include "os/files.hpp"
#include "profile/spec.hpp"
#include "yaml/node.hpp"

namespace ompiup::profile {
namespace {

constexpr int k_lock_format = 1;
constexpr const char* k_lock_heading =
    "# Written by `ompiup sync`; `ompiup sync --update` moves it. Keep it with the profile.";

// A lock is rarely reviewed, so a pin may only narrow its spec, and never name another source.
bool can_stand_for(const std::string& resolved, const std::string& spec) {
  static const Pattern k_names_its_source(R"(^\w+(?:://|=build\b))");
  static const Pattern k_release(R"(\d{1,4}(?:\.\d{1,4}){1,2}(?:(?:a|b|rc)\d{1,4})?)");
  static const Pattern k_commit("git:[0-9a-f]{7,64}");
  if (k_names_its_source.found_in(spec)) {
    return true;
  }
  if (spec.starts_with("git:")) {
    return k_commit.matches(resolved);
  }
  if (const std::string nightly = "nightly:"; spec.starts_with(nightly)) {
    return resolved == spec ||
           (resolved.starts_with(nightly) && nightly + branch_of_snapshot(resolved.substr(nightly.size())) == spec);
  }
  return k_release.matches(resolved) && (spec == "latest" || resolved == spec || resolved.starts_with(spec + "."));
}

} // namespace

LockFile LockFile::read(const fs::path& file) {
  LockFile lock;
  const auto read_pins = [&](const yaml::Node& sources) {
    for (const auto& [spec, node] : sources.entries()) {
      auto& pin = lock.m_pins[spec];
      Strings users;
      node.read({{"resolved", pin.resolved}, {"version", pin.version}, {"sha256", pin.sha256}, {"profiles", users}});
      static const Pattern k_sha256("[0-9a-f]{64}");
      if (pin.version.text().empty() ||
          !(pin.resolved.starts_with("git:") ? pin.sha256.empty() : k_sha256.matches(pin.sha256))) {
        node.fail(fmt::format("the pin of `{}` is not whole", spec),
                  "delete its lines, and `ompiup sync` pins it anew");
      }
      if (!can_stand_for(pin.resolved, spec.substr(0, spec.find(' ')))) {
        node.fail(fmt::format("`{}` cannot stand for `{}`", pin.resolved, spec),
                  "delete its lines, and `ompiup sync` pins it anew");
      }
      lock.m_users[spec] = {users.begin(), users.end()};
    }
  };
  if (!os::is_present(file)) {
    return lock;
  }
  const auto text = os::read_file(file);
  lock.m_comments = Pattern(R"((?:^[ \t]*|["\]:][ \t]+)(#[^\r\n]*))").capture_all(text);
  std::erase(lock.m_comments, k_lock_heading);
  const auto document = yaml::Node::parse(text, file.string());
  for (const auto& [key, value] : document.entries()) {
    if (key == "format" && value.integer(1, 1'000'000) > k_lock_format) {
      value.fail(fmt::format("this lock has format {}, and this ompiup reads {}", value.text(), k_lock_format),
                 "upgrade ompiup");
    }
  }
  document.read({{"format", [](const yaml::Node&) {}}, {"sources", read_pins}});
  return lock;
}

void LockFile::add(const fs::path& profile, const Pins& pins) {
  for (const auto& [spec, pin] : pins) {
    m_pins[spec] = pin;
    m_users[spec].insert(profile.filename().string());
  }
}

void LockFile::assign(const fs::path& profile, const Pins& pins) {
  const auto name = profile.filename().string();
  for (auto& [spec, users] : m_users) {
    std::erase_if(users, [&](const auto& user) { return user == name || !os::is_file(profile.parent_path() / user); });
  }
  add(profile, pins);
  std::erase_if(m_pins, [&](const auto& entry) { return m_users[entry.first].empty(); });
}

std::string LockFile::text() const {
  auto comments = m_comments;
  comments.insert(comments.begin(), k_lock_heading);
  auto text = fmt::format("{}\nformat: {}\nsources:\n", join(comments, "\n"), k_lock_format);
  for (const auto& [spec, pin] : m_pins) {
    Strings users;
    std::ranges::transform(m_users.at(spec), std::back_inserter(users), quote_yaml);
    text += fmt::format("  {}:\n    resolved: {}\n    version: {}\n", quote_yaml(spec), quote_yaml(pin.resolved),
                        quote_yaml(pin.version.text()));
    text += pin.sha256.empty() ? "" : fmt::format("    sha256: {}\n", quote_yaml(pin.sha256));
    text += fmt::format("    profiles: [{}]\n", join(users, ", "));
  }
  return text;
}

} // namespace ompiup::profile
