#include "source/apt.hpp"

#include "base/pattern.hpp"
#include "os/files.hpp"

namespace ompiup::source {
namespace {

// The file and its `.d` directory, without comment lines.
std::string read_with_parts(const fs::path& file) {
  static const Pattern k_comment(R"(^[ \t]*(#|//).*)");
  auto text = os::try_read(file).value_or("");
  for (const auto& part : os::list_directory(file.string() + ".d")) {
    if (!matches_any_glob(part.string(), {"*~", "*.bak", "*.save", "*.disabled", "*.dpkg-*"})) {
      text += "\n" + os::try_read(part).value_or("");
    }
  }
  return k_comment.replace(text, "");
}

} // namespace

std::string debian_mirror(const fs::path& apt_directory) {
  static const Pattern k_list(R"(mirror\+file:/*(/\S+))");
  // Other vendors' repositories also end in /debian, but have no `main` component beside a Debian suite.
  static const Pattern k_one_line(R"(^[ \t]*deb(?:-src)?[ \t].*?(https?://\S+/debian)/?[ \t]+\S+[ \t].*\bmain\b)");
  static const Pattern k_stanza(R"((?i)^URIs:.*?(https?://\S+/debian)/?\s(?:.+\n)*?Components:.*\bmain\b)");
  static const Pattern k_bare(R"(^(https?://\S+/debian)/?(?:\s|$))");
  const auto sources = read_with_parts(apt_directory / "sources.list");
  auto mirrors = k_one_line.capture_all(sources);
  append(mirrors, k_stanza.capture_all(sources));
  for (const auto& list : k_list.capture_all(sources)) {
    append(mirrors, k_bare.capture_all(os::try_read(list).value_or("")));
  }
  // The system's own entry is in sources.list or debian.sources, wherever that sorts.
  auto own = k_stanza.capture(os::try_read(apt_directory / "sources.list.d/debian.sources").value_or(""));
  if (contains(mirrors, own)) {
    return own;
  }
  return mirrors.empty() ? "" : mirrors.front();
}

std::string apt_proxy(const fs::path& apt_directory, const std::string& url) {
  const Pattern setting(
      fmt::format(R"re((?i)Acquire::{}::Proxy\s+"(\w+://[^"]+)")re", url.starts_with("https") ? "https" : "http"));
  const auto proxies = setting.capture_all(read_with_parts(apt_directory / "apt.conf"));
  return proxies.empty() ? "" : proxies.back();
}

} // namespace ompiup::source
