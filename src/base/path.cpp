#include "base/path.hpp"

#include "base/text.hpp"

namespace ompiup {

fs::path normal_path(const fs::path& path, const fs::path& base) {
  auto absolute = path;
  if (!path.is_absolute()) {
    absolute = (base.empty() ? fs::current_path() : base) / path;
  }
  Strings parts;
  for (const auto& part : split(absolute.string(), "/")) {
    if (part == ".." && !parts.empty()) {
      parts.pop_back();
    } else if (part != "." && part != "..") {
      parts.push_back(part);
    }
  }
  return "/" + join(parts, "/");
}

bool is_within(const fs::path& path, const fs::path& directory) {
  const auto& base = directory.string();
  return !base.empty() && (path.string() == base || path.string().starts_with(base.ends_with('/') ? base : base + '/'));
}

std::optional<std::string> unsafe_path_character(const fs::path& path) {
  const auto& text = path.string();
  if (has_control_character(text)) {
    return "a control character";
  }
  if (!is_utf8(text)) {
    return "a byte that is not UTF-8";
  }
  const auto at = text.find_first_of(" !\"#$%&'()*,:;<=>?[\\]^`{|}");
  if (at == std::string::npos) {
    return std::nullopt;
  }
  return text[at] == ' ' ? "a space" : fmt::format("the character {}", text[at]);
}

} // namespace ompiup
