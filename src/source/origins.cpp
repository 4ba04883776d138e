#include "source/origins.hpp"

#include "os/files.hpp"
#include "source/apt.hpp"

namespace ompiup::source {
namespace {

std::string host_of(const Location& location) {
  static const Pattern k_host(R"(^(\w+://[^/]*))");
  return k_host.capture(location.address);
}

std::string under(const std::string& base, const std::string& path) {
  return base.ends_with('/') ? base + path : base + "/" + path;
}

} // namespace

Paths Origins::mirror_directories() const {
  Paths directories;
  std::ranges::copy_if(m_settings.mirrors, std::back_inserter(directories),
                       [](const auto& mirror) { return !os::is_url(mirror); });
  return directories;
}

Locations Origins::download_locations(const std::string& folder, const Strings& files) const {
  Locations locations;
  for (const auto& mirror : m_settings.mirrors) {
    for (const auto& file : files) {
      locations.push_back({Location::Kind::mirror, under(mirror, under(folder, file))});
      locations.push_back({Location::Kind::mirror, under(mirror, file)});
    }
  }
  if (m_settings.upstream) {
    locations.push_back({Location::Kind::upstream, under(m_releases.downloads, under(folder, files.at(0)))});
  }
  return locations;
}

Locations Origins::mirror_locations(const std::string& file) const {
  Locations locations;
  locations.reserve(m_settings.mirrors.size());
  for (const auto& mirror : m_settings.mirrors) {
    locations.push_back({Location::Kind::mirror, under(mirror, file)});
  }
  return locations;
}

Locations Origins::site_locations(const std::string& path) const {
  auto locations = mirror_locations(path);
  if (m_settings.upstream) {
    locations.push_back({Location::Kind::upstream, under(m_releases.site, path)});
  }
  return locations;
}

Locations Origins::distro_locations(const std::string& path) const {
  if (!m_settings.distro) {
    return {};
  }
  const auto mirror = m_settings.distro_mirror.empty() ? debian_mirror("/etc/apt") : m_settings.distro_mirror;
  if (mirror.empty()) {
    return {};
  }
  return {Location{Location::Kind::distro, under(mirror, path)}};
}

bool Origins::may_try(const Location& location) const {
  return !m_settings.offline && !contains(m_unreachable_hosts, host_of(location));
}

void Origins::note_problem(const Location& location, const FetchProblem& problem) {
  m_problems.push_back({problem.kind, fmt::format("{}: {}", location.shown(), problem.text)});
}

Strings texts_of(const std::vector<FetchProblem>& failures) {
  Strings texts;
  for (const auto& failure : failures) {
    append_unique(texts, failure.text);
  }
  return texts;
}

bool Origins::succeeded(const Location& location, const os::HttpResult& result) {
  if (result.status == os::HttpResult::Status::unreachable) {
    m_unreachable_hosts.push_back(host_of(location));
    m_progress.note("source",
                    fmt::format("{} is out of reach: {}", os::without_credentials(host_of(location)), result.problem));
  }
  if (result.status != os::HttpResult::Status::ok) {
    note_problem(location, {.text = result.problem});
  }
  return result.status == os::HttpResult::Status::ok;
}

os::HttpOptions Origins::http_options(const Location& location) const {
  const bool through_apt = location.kind == Location::Kind::distro && m_settings.distro_mirror.empty();
  std::optional<std::string> proxy;
  if (through_apt) {
    proxy = apt_proxy(os::Environment::current(), location.address);
  }
  return {.retries = m_settings.retries,
          .stall_timeout = std::chrono::seconds(m_settings.stall_seconds),
          .proxy = proxy,
          .on_retry = [this, location](const std::string& problem, std::chrono::milliseconds pause) {
            m_progress.note("source", fmt::format("{}: {}; trying again in {:g}s", location.shown(), problem,
                                                  std::chrono::duration<double>(pause).count()));
          }};
}

std::optional<std::string> Origins::read(const Locations& locations,
                                         const std::function<bool(const std::string&)>& accept) {
  for (const auto& location : locations) {
    std::optional<std::string> text;
    if (!location.is_remote()) {
      text = os::try_read(location.address);
    } else if (may_try(location)) {
      const auto result = os::fetch_text(location.address, http_options(location));
      if (succeeded(location, result)) {
        text = result.body;
      }
    }
    if (text && accept(*text)) {
      return text;
    }
    if (text) {
      note_problem(location, {.kind = FetchProblem::Kind::spoiled, .text = "it does not hold what was sought"});
    }
  }
  return std::nullopt;
}

bool Origins::download(const Location& location, const fs::path& file, bool has_checksum) {
  if (!may_try(location)) {
    note_problem(location, {.text = m_settings.offline ? "not tried with --offline" : "the host is out of reach"});
    return false;
  }
  std::optional<Activity> activity; // no bar for a location that turns out not to have the file
  auto options = http_options(location);
  options.has_checksum = has_checksum;
  options.on_progress = [&](std::uint64_t done, std::uint64_t total) {
    if (!activity) {
      activity.emplace(m_progress, "download", Unit::bytes);
    }
    activity->advance(done, total);
  };
  const bool delivered = succeeded(location, os::download(location.address, file, options));
  if (delivered && activity) {
    activity->finish();
  }
  return delivered;
}

} // namespace ompiup::source
