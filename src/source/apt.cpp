#include "source/apt.hpp"

#include "base/pattern.hpp"
#include "os/files.hpp"
#include "os/process.hpp"

namespace ompiup::source {
namespace {

std::string without_comments(const fs::path& file) {
  static const Pattern k_comment(R"(^[ \t]*#.*)");
  return k_comment.replace(os::try_read(file).value_or(""), "");
}

// The first Debian mirror in some of apt's sources.
std::string mirror_in(const std::string& sources) {
  static const Pattern k_list(R"(mirror\+file:/*(/\S+))");
  // Other vendors' repositories also end in /debian, but have no `main` component beside a Debian suite.
  static const Pattern k_one_line(R"(^[ \t]*deb(?:-src)?[ \t].*?(https?://\S+/debian)/?[ \t]+\S+[ \t].*\bmain\b)");
  static const Pattern k_stanza(R"((?i)^URIs:.*?(https?://\S+/debian)/?\s(?:.+\n)*?Components:.*\bmain\b)");
  static const Pattern k_bare(R"(^(https?://\S+/debian)/?(?:\s|$))");
  Strings mirrors;
  for (const auto& list : k_list.capture_all(sources)) {
    append(mirrors, k_bare.capture_all(os::try_read(list).value_or("")));
  }
  append(mirrors, k_one_line.capture_all(sources));
  append(mirrors, k_stanza.capture_all(sources));
  return mirrors.empty() ? "" : mirrors.front();
}

} // namespace

std::string debian_mirror(const fs::path& apt_directory) {
  // The system's own entry is in one of the first two, wherever they sort.
  Paths files{apt_directory / "sources.list.d/debian.sources", apt_directory / "sources.list"};
  append(files, os::list_directory(apt_directory / "sources.list.d"));
  for (const auto& file : files) {
    if (matches_any_glob(file.string(), {"*.list", "*.sources"})) { // apt reads no others
      if (auto mirror = mirror_in(without_comments(file)); !mirror.empty()) {
        return mirror;
      }
    }
  }
  return "";
}

std::optional<std::string> apt_proxy(const os::Environment& environment, const std::string& url) {
  const auto parts = Pattern(R"(^(https?)://(?:[^/]*@)?([^/:]+))").groups(url);
  if (!parts) {
    return std::nullopt;
  }
  const auto& scheme = parts->at(0);
  const auto& host = parts->at(1);
  const auto settings = os::ask({"apt-config", "dump"}, environment, std::chrono::seconds(10)).out;
  // A proxy for the one host wins, and https falls back on the settings of http.
  for (const auto& key :
       {scheme + "::Proxy::" + host, "http::Proxy::" + host, scheme + "::Proxy", std::string("http::Proxy")}) {
    const auto proxy =
        Pattern(fmt::format(R"re((?i)^Acquire::\Q{}\E "((?-i:DIRECT)|\w+://.+)";$)re", key)).capture(settings);
    if (proxy == "DIRECT") {
      return "";
    }
    if (!proxy.empty()) {
      return proxy;
    }
  }
  return std::nullopt;
}

} // namespace ompiup::source
