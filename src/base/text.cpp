#include "base/text.hpp"

#include "base/pattern.hpp"

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <charconv>
#include <cmath>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <fnmatch.h>
#include <nlohmann/json.hpp>
#include <numeric>

namespace ompiup {
namespace {

// Counts a swap of two neighbours as one edit, since that is the commonest typo.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> before_previous(b.size() + 1);
  std::vector<std::size_t> previous(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    before_previous.swap(previous);
    previous.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], before_previous[j - 2] + 1);
      }
    }
  }
  return row.back();
}

} // namespace

std::string trim(std::string_view text) { return boost::algorithm::trim_copy(std::string(text)); }

std::string to_lower(std::string_view text) { return boost::algorithm::to_lower_copy(std::string(text)); }

std::string replace_all(std::string text, std::string_view from, std::string_view to) {
  // Boost's takes ten times as long, which shows on a build's hundreds of Makefiles.
  auto at = from.empty() ? std::string::npos : text.find(from);
  if (at == std::string::npos) {
    return text;
  }
  std::string replaced;
  std::size_t copied = 0;
  for (; at != std::string::npos; at = text.find(from, copied)) {
    replaced.append(text, copied, at - copied).append(to);
    copied = at + from.size();
  }
  return replaced.append(text, copied);
}

std::string join(const Strings& parts, std::string_view separator) {
  return fmt::format("{}", fmt::join(parts, separator));
}

Strings split(std::string_view text, std::string_view separators) {
  Strings pieces;
  for (auto start = text.find_first_not_of(separators); start != std::string_view::npos;) {
    const auto stop = text.find_first_of(separators, start);
    pieces.emplace_back(text.substr(start, stop - start));
    start = text.find_first_not_of(separators, stop);
  }
  return pieces;
}

Strings first_few(Strings items, std::size_t most) {
  if (items.size() > most) {
    items[most] = fmt::format("and {} more", items.size() - most);
    items.resize(most + 1);
  }
  return items;
}

Strings last_few(Strings items, std::size_t most) {
  items.erase(items.begin(), items.end() - static_cast<std::ptrdiff_t>(std::min(most, items.size())));
  return items;
}

std::string first_line(std::string_view text) {
  const auto trimmed = trim(text);
  return trimmed.substr(0, trimmed.find_first_of("\r\n"));
}

bool has_control_character(std::string_view text) {
  return std::ranges::any_of(text, [](unsigned char c) { return c < 0x20 || c == 0x7f; });
}

bool is_utf8(const std::string& text) {
  // The JSON library decides, because any byte that it rejects would be lost when a record is written.
  try {
    return !nlohmann::json(text).dump().empty();
  } catch (const nlohmann::json::type_error&) {
    return false;
  }
}

bool is_variable_name(std::string_view text) {
  static const Pattern k_name(R"([A-Za-z_]\w*)");
  return k_name.matches(text);
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
  std::int64_t value = 0;
  const auto* end = text.data() + text.size();
  const auto result = std::from_chars(text.data(), end, value);
  return result.ec == std::errc() && result.ptr == end ? std::optional(value) : std::nullopt;
}

bool matches_glob(const std::string& text, const std::string& pattern) {
  return fnmatch(pattern.c_str(), text.c_str(), 0) == 0;
}

bool matches_any_glob(const std::string& text, const Strings& patterns) {
  return std::ranges::any_of(patterns, [&](const std::string& pattern) { return matches_glob(text, pattern); });
}

std::optional<std::string> nearest(std::string_view word, const Strings& candidates) {
  std::optional<std::string> best;
  auto best_distance = std::clamp<std::size_t>(word.size() / 3, 1, 3) + 1;
  const auto lowered = to_lower(word);
  for (const auto& candidate : candidates) {
    if (word.size() >= candidate.size() + best_distance) {
      continue;
    }
    if (const auto distance = edit_distance(lowered, to_lower(candidate)); distance < best_distance) {
      best = candidate;
      best_distance = distance;
    }
  }
  return best;
}

std::string suggest(std::string_view word, const Strings& candidates, const std::string& otherwise) {
  Strings longer;
  std::ranges::copy_if(candidates, std::back_inserter(longer),
                       [&](const auto& each) { return each.starts_with(word); });
  const auto near = word.size() >= 3 && longer.size() == 1 ? longer.front() : nearest(word, candidates);
  return near ? fmt::format("did you mean `{}`?", *near) : otherwise;
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string format_bytes(std::uint64_t bytes) {
  const auto amount = static_cast<double>(bytes);
  if (amount >= 1e9) {
    return fmt::format("{:.1f} GB", amount / 1e9);
  }
  return amount >= 1e6 ? fmt::format("{:.1f} MB", amount / 1e6) : fmt::format("{:.0f} kB", std::ceil(amount / 1e3));
}

std::string format_seconds(double seconds) {
  const auto whole = std::lround(seconds);
  return whole < 60 ? fmt::format("{}s", whole) : fmt::format("{}m{:02}s", whole / 60, whole % 60);
}

} // namespace ompiup
