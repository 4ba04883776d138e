#include "yaml/yaml_file.hpp"

#include "base/error.hpp"
#include "base/pattern.hpp"

#include <fmt/format.h>
#include <map>
#include <sstream>
#include <utility>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

namespace ompiup::yaml {
namespace {

constexpr std::size_t k_max_values = 50'000;
constexpr std::size_t k_max_depth = 32;
constexpr std::size_t k_max_value_bytes = 65'536;
constexpr std::size_t k_max_expanded_bytes = 8'000'000;

// Measures a document from the parser's events, without building it.
class SizeGuard : public YAML::EventHandler {
public:
  explicit SizeGuard(const std::string& label) : m_label(label) {}

  void OnDocumentStart(const YAML::Mark& mark) override {
    // yaml-cpp finds an empty document at a stray comma, again and again.
    if (std::exchange(m_document_start, mark.pos) == mark.pos) {
      throw YAML::ParserException(mark, "a `,` or `?` stands outside any list or map");
    }
    m_anchored.clear();
  }
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override { add(mark, anchor, {.values = 1}); }

  void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                const std::string& text) override {
    if (text.size() > k_max_value_bytes) {
      fail_at(m_label, mark.line + 1, fmt::format("this value is longer than {} bytes", k_max_value_bytes),
              "check that its quotes are closed, and that this is the file you meant");
    }
    // Each word counts as a value, because some readers split a value into its words.
    add(mark, anchor, {.values = std::max<std::size_t>(1, split(text, " ,\t\r\n").size()), .bytes = text.size()});
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    if (!m_anchored.contains(anchor)) {
      fail_at(m_label, mark.line + 1, "this alias is inside its own anchor, and aliases cannot loop", "remove it");
    }
    add(mark, YAML::NullAnchor, m_anchored.at(anchor));
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open(mark, anchor);
  }
  void OnSequenceEnd() override { close(); }

  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open(mark, anchor);
  }
  void OnMapEnd() override { close(); }

private:
  struct Size {
    std::size_t values = 0;
    std::size_t bytes = 0;
    std::size_t depth = 0;
  };

  struct Collection {
    YAML::anchor_t anchor = YAML::NullAnchor;
    Size before;
    std::size_t deepest = 0;
  };

  void add(const YAML::Mark& mark, YAML::anchor_t anchor, const Size& size) {
    m_total.values += size.values;
    m_total.bytes += size.bytes;
    const auto depth = m_open.size() + size.depth;
    if (depth > k_max_depth) {
      fail_at(m_label, mark.line + 1, fmt::format("lists and maps are nested more than {} deep", k_max_depth),
              "check its brackets and aliases");
    }
    if (m_total.values > k_max_values || m_total.bytes > k_max_expanded_bytes) {
      fail_at(m_label, mark.line + 1,
              fmt::format("with its aliases expanded, the file holds more than {} words or {}", k_max_values,
                          format_bytes(k_max_expanded_bytes)),
              "remove the aliases that multiply, or split the file");
    }
    for (auto& collection : m_open) {
      collection.deepest = std::max(collection.deepest, depth);
    }
    m_anchored[anchor] = size;
  }

  void open(const YAML::Mark& mark, YAML::anchor_t anchor) {
    m_open.push_back({.anchor = anchor, .before = m_total});
    add(mark, YAML::NullAnchor, {.values = 1});
  }

  void close() {
    const auto [anchor, before, deepest] = m_open.back();
    m_open.pop_back();
    m_anchored[anchor] = {m_total.values - before.values, m_total.bytes - before.bytes, deepest - m_open.size()};
  }

  const std::string& m_label;
  int m_document_start = -1;
  Size m_total;
  std::vector<Collection> m_open;
  std::map<YAML::anchor_t, Size> m_anchored;
};

// yaml-cpp misreads these, or blames another line for them, so they are refused here first.
void refuse_stray_characters(std::string text, const std::string& label) {
  static const Pattern k_tab_indent(R"(^(?:\xef\xbb\xbf)?\t[ \t]*[^\s#])");
  static const Pattern k_later_tab(R"(^ +\t[ \t]*[^\s#])");
  static const Pattern k_text_block(R"([:-] +[|>][-+\d]*\s*$)");
  static const Pattern k_no_break_space(R"(^[^#"'\n]*\xc2\xa0)");
  static const Pattern k_conflict("^<{7} ");
  static const Pattern k_fence("^```");
  std::erase(text, '\0'); // this makes the lines of UTF-16 readable
  const auto refuse = [&](const Pattern& pattern, const char* problem, const char* hint) {
    if (const auto match = pattern.search(text)) {
      const auto above = std::ranges::count(std::string_view(text).substr(0, match->begin), '\n');
      fail_at(label, static_cast<int>(above) + 1, problem, hint);
    }
  };
  const auto refuse_tab = [&](const Pattern& pattern) {
    refuse(pattern, "this line is indented with a tab", "YAML is indented with spaces");
  };
  refuse(k_conflict, "a merge left its conflict markers here", "keep one side, and delete the markers");
  refuse(k_fence, "this line is a Markdown fence, as text copied from a page may hold", "delete it and its partner");
  refuse_tab(k_tab_indent);
  // In a text block, a tab after the indentation is part of the text.
  if (!k_text_block.found_in(text)) {
    refuse_tab(k_later_tab);
  }
  refuse(k_no_break_space, "this line holds a no-break space, as text copied from a web page may", "retype its spaces");
}

void refuse_excess(const std::string& text, const std::string& label) {
  std::istringstream stream(text);
  YAML::Parser parser(stream);
  SizeGuard guard(label);
  while (parser.HandleNextDocument(guard)) {
  }
}

// YAML takes `key:value` or `key = value` for the start of a longer text, and stumbles only at the next key.
void refuse_misspelt_pair(const std::string& text, const std::string& label, int blamed_line) {
  static const Pattern k_skipped(R"(\s*(?:#.*)?)");
  static const Pattern k_misspelt(R"(^(?:\xef\xbb\xbf)?\s*([\w.-]+(?::\S| *=).*))");
  std::istringstream stream(text);
  std::string last;
  int last_number = 0;
  std::string line;
  for (int number = 1; number < blamed_line && std::getline(stream, line); ++number) {
    if (!k_skipped.matches(line)) {
      last = line;
      last_number = number;
    }
  }
  if (const auto pair = trim(k_misspelt.capture(last)); !pair.empty()) {
    fail_at_misspelt_pair(label, last_number, pair);
  }
}

std::string hint_for_syntax(const std::string& text) {
  return has_text(text, "“") || has_text(text, "‘")
             ? "the file has curly quotes, which quote nothing; retype them as straight ones"
             : "check the indentation, and quote any value that holds `: ` or starts with a symbol";
}

} // namespace

void fail_at(const std::string& label, int line, const std::string& problem, const std::string& hint) {
  throw Error(ExitCode::usage, "bad-profile", fmt::format("{}:{}: {}", label, line, problem), hint);
}

void fail_at_misspelt_pair(const std::string& label, int line, const std::string& pair) {
  fail_at(label, line, fmt::format("`{}` is not a `key: value` pair", pair), "write a colon and a space after the key");
}

YAML::Node load_yaml(const std::string& text, const std::string& label) {
  // YAML lets a lone carriage return end a line, but yaml-cpp does not.
  const auto source = has_text(text, "\n") ? text : replace_all(text, "\r", "\n");
  refuse_stray_characters(source, label);
  try {
    refuse_excess(source, label);
    const auto documents = YAML::LoadAll(source);
    std::vector<YAML::Node> filled;
    std::ranges::copy_if(documents, std::back_inserter(filled), [](const YAML::Node& node) { return !node.IsNull(); });
    if (filled.size() > 1) {
      refuse_misspelt_pair(source, label, filled[1].Mark().line + 1);
      fail_at(label, filled[1].Mark().line + 1, "a second YAML document starts here",
              "remove the `---` above this line");
    }
    return filled.empty() ? YAML::Node() : filled.front();
  } catch (const YAML::Exception& error) {
    if (error.msg == YAML::ErrorMsg::MAP_VALUE || error.msg == YAML::ErrorMsg::END_OF_MAP) {
      refuse_misspelt_pair(source, label, error.mark.line + 1);
    }
    fail_at(label, error.mark.line + 1, "this is not valid YAML: " + error.msg, hint_for_syntax(source));
  }
}

} // namespace ompiup::yaml
