#include "site/sysroot.hpp"

#include "os/files.hpp"

#include <cstring>
#include <deque>
#include <utility>

namespace ompiup::site {

Sysroot::Sysroot(const fs::path& root, os::Environment environment)
    : m_root(root.empty() ? "/" : os::real_path(root)), m_environment(std::move(environment)) {
  m_environment.set("LC_ALL", "C");
}

fs::path Sysroot::resolve(const fs::path& path) const {
  constexpr int k_max_links = 40;
  const auto parts = split(path.string(), "/");
  std::deque<std::string> pending(parts.begin(), parts.end());
  fs::path resolved = "/";
  for (int links = 0; !pending.empty() && links < k_max_links;) {
    const auto next = normal_path(pending.front(), resolved);
    pending.pop_front();
    const auto target = os::link_target(m_root / next);
    if (target.empty()) {
      resolved = next;
      continue;
    }
    ++links;
    const auto target_parts = split(target.string(), "/");
    pending.insert(pending.begin(), target_parts.begin(), target_parts.end());
    if (target.is_absolute()) {
      resolved = "/";
    }
  }
  return pending.empty() ? resolved : path;
}

fs::path Sysroot::on_host(const fs::path& path) const { return is_host() ? path : m_root / resolve(path); }

bool Sysroot::exists(const fs::path& path) const {
  boost::system::error_code ignored;
  return fs::exists(on_host(path), ignored);
}

std::optional<std::string> Sysroot::read(const fs::path& file) const { return os::try_read(on_host(file)); }

std::string Sysroot::line(const fs::path& file) const {
  return first_line(os::try_read(on_host(file), 4096).value_or(""));
}

std::string Sysroot::link_name(const fs::path& link) const {
  return os::link_target(on_host(link.parent_path()) / link.filename()).filename().string();
}

Paths Sysroot::list(const fs::path& directory) const {
  Paths entries;
  for (const auto& entry : os::list_directory(on_host(directory))) {
    entries.push_back(directory / entry.filename());
  }
  return entries;
}

Paths Sysroot::glob(const std::string& pattern) const {
  Paths matches{"/"};
  for (const auto& part : split(pattern, "/")) {
    const bool wild = part.find_first_of("*?[") != std::string::npos;
    for (const auto& directory : std::exchange(matches, {})) {
      Paths entries{directory / part};
      if (wild) {
        entries = list(directory);
      }
      for (const auto& entry : entries) {
        if (matches_glob(entry.filename().string(), part) && exists(entry)) {
          matches.push_back(entry);
        }
      }
    }
  }
  std::ranges::sort(matches, [](const auto& a, const auto& b) { return strverscmp(a.c_str(), b.c_str()) > 0; });
  return matches;
}

std::optional<fs::path> Sysroot::find_program(const std::string& name, const Strings& patterns) const {
  auto directories = m_environment.paths("PATH");
  append(directories, {"/usr/bin", "/usr/sbin", "/bin", "/usr/local/bin"});
  for (const auto& pattern : patterns) {
    append(directories, glob(pattern));
  }
  for (const auto& directory : directories) {
    if (os::is_program(on_host(directory / name))) {
      return directory / name;
    }
  }
  return std::nullopt;
}

os::Outcome Sysroot::run(const fs::path& program, const Strings& arguments) const {
  // A program with several names must be called by its own, so a link is kept where it leads to the right file.
  const auto by_name = on_host(program.parent_path()) / program.filename();
  const auto resolved = on_host(program);
  Strings command{(os::real_path(by_name) == resolved ? by_name : resolved).string()};
  append(command, arguments);
  return os::ask(command, m_environment, std::chrono::seconds(4));
}

} // namespace ompiup::site
