#include "slurm/host_list.hpp"

#include "base/pattern.hpp"

#include <fmt/format.h>

namespace ompiup::slurm {
namespace {

// The numbers of `01-04,7`. A range's first number gives the width of all.
std::optional<Strings> expand_ranges(std::string_view ranges) {
  static const Pattern k_range(R"((\d{1,9})(?:-(\d{1,9}))?)");
  Strings numbers;
  for (const auto& range : split(ranges, ",")) {
    const auto ends = k_range.parse(range);
    if (!ends) {
      return std::nullopt;
    }
    const auto first = std::stol(ends->front());
    const auto last = ends->back().empty() ? first : std::stol(ends->back());
    if (last < first) {
      return std::nullopt;
    }
    for (auto number = first; number <= last && numbers.size() <= k_max_hosts; ++number) {
      numbers.push_back(fmt::format("{:0{}}", number, ends->front().size()));
    }
  }
  return numbers.empty() ? std::nullopt : std::optional(numbers);
}

Strings with_each_ending(const Strings& starts, const Strings& endings) {
  Strings names;
  for (const auto& start : starts) {
    for (const auto& ending : endings) {
      names.push_back(start + ending);
      if (names.size() > k_max_hosts) {
        return names;
      }
    }
  }
  return names;
}

} // namespace

std::optional<Strings> expand_host_list(std::string_view list) {
  static const Pattern k_entry(R"(((?:[^\[\],]|\[[^\[\]]*\])+))");
  static const Pattern k_piece(R"(([^\[]+|\[[^\]]*\]))");
  if (!split(k_entry.replace(std::string(list), ""), ",").empty()) {
    return std::nullopt;
  }
  Strings hosts;
  for (const auto& entry : k_entry.capture_all(list)) {
    Strings names{""};
    for (const auto& piece : k_piece.capture_all(entry)) {
      const auto endings = piece.starts_with('[') ? expand_ranges(piece.substr(1, piece.size() - 2)) : Strings{piece};
      if (!endings) {
        return std::nullopt;
      }
      names = with_each_ending(names, *endings);
    }
    append(hosts, names);
    if (hosts.size() > k_max_hosts) {
      hosts.resize(k_max_hosts + 1);
      break;
    }
  }
  return hosts;
}

} // namespace ompiup::slurm
