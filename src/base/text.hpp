#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ompiup {

using Strings = std::vector<std::string>;

std::string trim(std::string_view text);
std::string to_lower(std::string_view text);
std::string replace_all(std::string text, std::string_view from, std::string_view to);
std::string join(const Strings& parts, std::string_view separator);

// Splits at any of `separators`, and drops empty pieces.
Strings split(std::string_view text, std::string_view separators);
inline Strings words(std::string_view text) { return split(text, " \t\r\n"); }
inline Strings lines(std::string_view text) { return split(text, "\r\n"); }
std::string first_line(std::string_view text);

// The first `most` items, and then "and N more" if there are more.
Strings first_few(Strings items, std::size_t most);
Strings last_few(Strings items, std::size_t most);

inline bool has_text(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }
bool has_control_character(std::string_view text);
bool is_utf8(const std::string& text);
bool is_variable_name(std::string_view text);

// The whole of `text` as a decimal number.
std::optional<std::int64_t> parse_integer(std::string_view text);

// A shell-style pattern, in which `*` also matches `/`.
bool matches_glob(const std::string& text, const std::string& pattern);
bool matches_any_glob(const std::string& text, const Strings& patterns);

// The candidate that `word` is most likely a typo of, if any is near.
std::optional<std::string> nearest(std::string_view word, const Strings& candidates);
// "did you mean `x`?" for a near miss, or for the one candidate that starts with `word`; else `otherwise`.
std::string suggest(std::string_view word, const Strings& candidates, const std::string& otherwise);

std::string counted(std::size_t count, std::string_view noun); // "1 file", "2 files"
std::string format_bytes(std::uint64_t bytes);
std::string format_seconds(double seconds);

template <typename Range, typename Value> bool contains(const Range& range, const Value& value) {
  return std::find(std::begin(range), std::end(range), value) != std::end(range);
}

template <typename Item> void append(std::vector<Item>& items, const std::vector<Item>& more) {
  items.insert(items.end(), more.begin(), more.end());
}

template <typename Item> void append_unique(std::vector<Item>& items, const std::type_identity_t<Item>& item) {
  if (!contains(items, item)) {
    items.push_back(item);
  }
}

template <typename Item> std::vector<const Item*> addresses_of(const std::vector<Item>& items) {
  std::vector<const Item*> addresses;
  std::ranges::transform(items, std::back_inserter(addresses), [](const Item& item) { return &item; });
  return addresses;
}

// The item whose `name` member equals `name`, or null.
template <typename Items> auto find_named(Items& items, std::string_view name) -> decltype(&*items.begin()) {
  const auto found = std::find_if(items.begin(), items.end(), [&](const auto& item) { return item.name == name; });
  return found == items.end() ? nullptr : &*found;
}

template <typename Map> Strings keys_of(const Map& map) {
  Strings keys;
  std::ranges::transform(map, std::back_inserter(keys), [](const auto& entry) { return entry.first; });
  return keys;
}

template <typename Items> Strings names_of(const Items& items) {
  Strings names;
  for (const auto& item : items) {
    names.emplace_back(item.name);
  }
  return names;
}

} // namespace ompiup
