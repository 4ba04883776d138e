#include "diagnose/log_text.hpp"

#include "base/pattern.hpp"

#include <utility>

namespace ompiup::diagnose {
namespace {

constexpr std::size_t k_passage_bytes = std::size_t{64} << 10;
constexpr std::size_t k_overlap_bytes = 1024;
constexpr std::size_t k_most_speakers = 128;

// Takes the prefixes off, and gives the rank or process that they name, if any.
std::string strip_prefixes(std::string_view& line) {
  static const Pattern k_prefix(
      R"(\A[ \t]*(?:>+|\[?\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d[\d.,]*Z?\]?|\[\d\d:\d\d:\d\d[\d.]*\]|\d\d:\d\d:\d\d[\d.]* |)"
      R"(\[ *\d+\.\d+\]|#\d+ \d+\.\d+ |\w{3} \w{3} [ \d]\d \d\d:\d\d:\d\d \d{4}(?:<std\w+>:)?|)"
      R"((\d+: |\[\d+(?:,\d+)?\](?:<std\w+>:)?|\[[\w.-]+:\d+(?::\d+)*\])))");
  std::string speaker;
  // The launcher's label comes first, and is on every line of its rank.
  while (const auto match = k_prefix.search(line)) {
    if (speaker.empty()) {
      speaker = match->group;
    }
    line.remove_prefix(match->end);
  }
  return speaker;
}

void append_words(std::string& text, std::string_view line) {
  for (std::size_t i = 0; i < line.size(); ++i) {
    const char c = line[i];
    const bool after_space = text.empty() || text.back() == ' ';
    // A lone `>` is a quotation mark that wrapping has moved into the line.
    const bool is_space =
        static_cast<unsigned char>(c) <= ' ' ||
        (c == '>' && after_space && (i + 1 == line.size() || line[i + 1] == ' ' || line[i + 1] == '>'));
    if (!is_space || !after_space) {
      text.push_back(is_space ? ' ' : c);
    }
  }
}

} // namespace

std::string Passage::lines_around(std::size_t from, std::size_t to) const {
  constexpr std::size_t k_margin = 150;
  const auto first = std::ranges::upper_bound(line_starts, from);
  const auto next = std::ranges::lower_bound(line_starts, to);
  const auto begin = std::max(first == line_starts.begin() ? 0 : *std::prev(first), from - std::min(from, k_margin));
  const auto end = std::min(next == line_starts.end() ? text.size() : *next, to + k_margin);
  return trim(text.substr(begin, end - begin));
}

void LogText::feed(std::string_view data) {
  for (const char c : data) {
    if (c == '\n' || c == '\r') {
      add_line();
      m_is_rest_of_line = false;
    } else if (c != '\0') { // dropping NUL bytes also makes UTF-16 readable
      m_line.push_back(c);
    }
    if (m_line.size() >= k_passage_bytes) {
      add_line();
      m_is_rest_of_line = true;
    }
  }
}

void LogText::add_line() {
  static const Pattern k_colour(R"((?:\x1b|\^\[)\[[\d;?]*[A-Za-z])");
  if (has_text(m_line, "\x1b") || has_text(m_line, "^[")) {
    m_line = k_colour.replace(m_line, "");
  }
  std::string_view line = m_line;
  // A line with no label belongs to the same process as the line before it.
  if (!m_is_rest_of_line && !line.empty()) {
    if (const auto speaker = strip_prefixes(line); !speaker.empty()) {
      m_speaker = speaker;
    }
  }
  if (m_passages.size() >= k_most_speakers && !m_passages.contains(m_speaker)) {
    for (const auto& [speaker, passage] : std::exchange(m_passages, {})) {
      m_consume(passage);
    }
  }
  auto& passage = m_passages[m_speaker];
  if (!m_is_rest_of_line && !line.empty()) {
    append_words(passage.text, " ");
    if (passage.line_starts.empty() || passage.line_starts.back() < passage.text.size()) {
      passage.line_starts.push_back(passage.text.size());
    }
  }
  append_words(passage.text, line);
  m_line.clear();
  if (passage.text.size() >= k_passage_bytes) {
    hand_on(passage);
  }
}

void LogText::hand_on(Passage& passage) {
  m_consume(passage);
  const auto dropped = passage.text.size() - k_overlap_bytes;
  passage.text.erase(0, dropped);
  std::erase_if(passage.line_starts, [&](std::size_t start) { return start < dropped; });
  for (auto& start : passage.line_starts) {
    start -= dropped;
  }
}

void LogText::finish() {
  add_line();
  for (const auto& [speaker, passage] : std::exchange(m_passages, {})) {
    m_consume(passage);
  }
}

} // namespace ompiup::diagnose
