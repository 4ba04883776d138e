#include "base/pattern.hpp"

#include "base/error.hpp"

#include <array>
#include <fmt/format.h>
#include <re2/re2.h>
#include <re2/set.h>

namespace ompiup {
namespace {

// Newer RE2 takes Abseil's view, and Debian 13's Abseil makes that a type which the standard one does not convert to.
re2::StringPiece piece_of(std::string_view text) { return {text.data(), text.size()}; }

std::optional<Strings> match_groups(const RE2& expression, std::string_view text, RE2::Anchor anchor) {
  std::vector<re2::StringPiece> pieces(static_cast<std::size_t>(expression.NumberOfCapturingGroups()) + 1);
  if (!expression.Match(piece_of(text), 0, text.size(), anchor, pieces.data(), static_cast<int>(pieces.size()))) {
    return std::nullopt;
  }
  Strings groups;
  for (std::size_t i = 1; i < pieces.size(); ++i) {
    groups.emplace_back(pieces[i].begin(), pieces[i].end());
  }
  return groups;
}

} // namespace

Pattern::Pattern(const std::string& expression) {
  RE2::Options options(RE2::Latin1);
  options.set_log_errors(false);
  m_expression = std::make_shared<const RE2>("(?m)" + expression, options);
  if (!m_expression->ok()) {
    throw Error(ExitCode::usage, "bad-pattern", fmt::format("bad pattern `{}`: {}", expression, m_expression->error()),
                "correct it in the recipe that holds it");
  }
}

bool Pattern::found_in(std::string_view text) const { return RE2::PartialMatch(piece_of(text), *m_expression); }

std::optional<Pattern::Match> Pattern::search(std::string_view text) const {
  std::array<re2::StringPiece, 2> pieces;
  const int count = std::min(2, m_expression->NumberOfCapturingGroups() + 1);
  if (!m_expression->Match(piece_of(text), 0, text.size(), RE2::UNANCHORED, pieces.data(), count)) {
    return std::nullopt;
  }
  const auto begin = static_cast<std::size_t>(pieces[0].data() - text.data());
  return Match{.begin = begin, .end = begin + pieces[0].size(), .group = {pieces[1].data(), pieces[1].size()}};
}

bool Pattern::matches(std::string_view whole_text) const { return RE2::FullMatch(piece_of(whole_text), *m_expression); }

std::optional<Strings> Pattern::groups(std::string_view text) const {
  return match_groups(*m_expression, text, RE2::UNANCHORED);
}

std::map<std::string, std::string> Pattern::named_groups(std::string_view text) const {
  std::map<std::string, std::string> named;
  const auto& names = m_expression->CapturingGroupNames();
  if (const auto found = names.empty() ? std::nullopt : groups(text)) {
    for (const auto& [number, name] : names) {
      if (const auto& value = (*found)[static_cast<std::size_t>(number) - 1]; !value.empty()) {
        named[name] = value;
      }
    }
  }
  return named;
}

std::optional<Strings> Pattern::parse(std::string_view whole_text) const {
  return match_groups(*m_expression, whole_text, RE2::ANCHOR_BOTH);
}

std::string Pattern::capture(std::string_view text) const {
  const auto found = groups(text);
  return found && !found->empty() ? found->front() : "";
}

Strings Pattern::capture_all(std::string_view text) const {
  Strings found;
  auto rest = piece_of(text);
  std::string group;
  for (auto left = rest.size(); RE2::FindAndConsume(&rest, *m_expression, &group); left = rest.size()) {
    if (rest.size() < left) {
      found.push_back(group);
    } else if (rest.empty()) {
      break;
    } else {
      rest.remove_prefix(1); // an empty match would be found again for ever
    }
  }
  return found;
}

std::string Pattern::replace(std::string text, const std::string& replacement) const {
  RE2::GlobalReplace(&text, *m_expression, replacement);
  return text;
}

struct PatternSet::Compiled {
  RE2::Set set;
  std::vector<Pattern> each;
};

PatternSet::PatternSet(const Strings& expressions) {
  RE2::Options options(RE2::Latin1);
  options.set_log_errors(false);
  options.set_max_mem(std::int64_t{32} << 20);
  Compiled compiled{.set = RE2::Set(options, RE2::UNANCHORED)};
  for (const auto& expression : expressions) {
    compiled.each.emplace_back(expression);
    compiled.set.Add("(?m)" + expression, nullptr);
  }
  compiled.set.Compile();
  m_compiled = std::make_shared<const Compiled>(std::move(compiled));
}

std::vector<std::size_t> PatternSet::found_in(std::string_view text) const {
  std::vector<int> found;
  RE2::Set::ErrorInfo error{};
  m_compiled->set.Match(piece_of(text), &found, &error);
  std::vector<std::size_t> places(found.begin(), found.end());
  // Where the one automaton outgrows its memory, they are sought one by one.
  for (std::size_t i = 0; error.kind != RE2::Set::kNoError && i < m_compiled->each.size(); ++i) {
    if (m_compiled->each[i].found_in(text)) {
      places.push_back(i);
    }
  }
  std::ranges::sort(places);
  return places;
}

const Pattern& PatternSet::at(std::size_t index) const { return m_compiled->each.at(index); }

} // namespace ompiup
