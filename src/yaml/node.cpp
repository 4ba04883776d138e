#include "yaml/node.hpp"

#include "base/error.hpp"
#include "base/quote.hpp"
#include "yaml/typed_path.hpp"
#include "yaml/yaml_file.hpp"

#include <climits>
#include <yaml-cpp/yaml.h>

namespace ompiup::yaml {
namespace {

// YAML reads `{btl: self,tcp}` as `{btl: self, tcp: null}`. Only its place tells that null from one that was written:
// it stands at the comma or brace after the key.
bool lacks_colon(const YAML::Node& key, const YAML::Node& value, const std::string& document) {
  const int gap = value.Mark().pos - key.Mark().pos - static_cast<int>(key.Scalar().size());
  return value.IsNull() && (gap == 0 || (gap == 1 && !has_text(document, key.Scalar() + ":")));
}

// At the end of a map, YAML takes `key:value` or `key = value` for one long key.
bool is_whole_pair(const YAML::Node& key, const std::string& document) {
  const bool is_quoted = key.Tag() == "!";
  return !is_quoted && key.Scalar().find_first_of(":=") != std::string::npos && !has_text(document, key.Scalar() + ":");
}

} // namespace

struct Node::Document {
  std::string label;
  fs::path directory;
  std::string text;
};

Node::Node(std::shared_ptr<const Document> document, const YAML::Node& value, std::string key, int line)
    : m_document(std::move(document)), m_value(std::make_shared<const YAML::Node>(value)), m_key(std::move(key)),
      m_line(line) {}

Node Node::parse(const std::string& text, const std::string& label, const fs::path& directory) {
  return {std::make_shared<const Document>(Document{.label = label, .directory = directory, .text = text}),
          load_yaml(text, label), "", 1};
}

Node Node::with_entries(std::vector<Entry> entries) const {
  Node node(m_document, YAML::Node(YAML::NodeType::Map), m_key, m_line);
  node.m_entries = std::make_shared<const std::vector<Entry>>(std::move(entries));
  return node;
}

Node Node::with_items(std::vector<Node> items) const {
  Node node(m_document, YAML::Node(YAML::NodeType::Sequence), m_key, m_line);
  node.m_items = std::make_shared<const std::vector<Node>>(std::move(items));
  return node;
}

bool Node::is_empty() const {
  if (m_entries || m_items) {
    return m_entries ? m_entries->empty() : m_items->empty();
  }
  return m_value->IsScalar() ? m_value->Scalar().empty() : m_value->size() == 0;
}

bool Node::is_quoted() const { return m_value->Tag() == "!"; }

bool Node::is_null() const { return m_value->IsNull(); }

bool Node::is_map() const { return m_value->IsMap(); }

bool Node::is_list() const { return m_value->IsSequence(); }

std::string Node::text() const {
  if (!m_value->IsScalar()) {
    fail(fmt::format("`{}` must be a single value", m_key), "put the value in quotes if it holds `: `, `{` or `[`");
  }
  const auto& text = m_value->Scalar();
  if (!is_utf8(text)) {
    fail(fmt::format("`{}` holds a character that is not UTF-8", m_key), "save the file as UTF-8");
  }
  const auto starts = [&](std::string_view mark) { return !is_quoted() && text.starts_with(mark); };
  if (starts("–") || starts("—")) {
    fail(fmt::format("`{}` starts with a long dash, as text from a word processor may", m_key), "retype it as `--`");
  }
  const auto opens = [&](const std::string& mark) {
    return starts(mark) || (!is_quoted() && has_text(text, "=" + mark));
  };
  if (std::ranges::any_of(std::array{"“", "”", "„", "‘", "’", "«"}, opens)) {
    fail(fmt::format("`{}` is in curly quotes", m_key), "retype them as straight quotes");
  }
  if (const auto& tag = m_value->Tag(); tag.size() > 1 && tag.starts_with('!')) {
    fail(fmt::format("YAML reads `{}` as a tag", tag), "put the value in quotes");
  }
  return text;
}

std::string Node::joined(std::string_view separator) const {
  Strings parts;
  from_node(*this, parts);
  return join(parts, separator);
}

std::string Node::one_line() const {
  static const Pattern k_plain(R"([\w/~$-](?:[\w./=+@$-]|:[\w/])*)");
  const auto scalar = [](const std::string& text) { return k_plain.matches(text) ? text : quote_yaml(text); };
  Strings parts;
  if (is_map()) {
    for (const auto& [name, value] : entries()) {
      parts.push_back(fmt::format("{}: {}", scalar(name), value.one_line()));
    }
    return "{" + join(parts, ", ") + "}";
  }
  if (m_value->IsSequence()) {
    std::ranges::transform(items(), std::back_inserter(parts), &Node::one_line);
    return "[" + join(parts, ", ") + "]";
  }
  return is_null() ? "null" : scalar(text());
}

std::vector<Node> Node::items() const {
  if (m_items) {
    return *m_items;
  }
  if (!m_value->IsSequence()) {
    return is_empty() ? std::vector<Node>{} : std::vector{*this};
  }
  std::vector<Node> items;
  for (const auto& item : *m_value) {
    if (!item.IsNull()) {
      items.push_back({m_document, item, m_key, item.Mark().line + 1});
    }
  }
  return items;
}

std::vector<Node::Entry> Node::entries() const {
  if (m_entries) {
    return *m_entries;
  }
  if (!is_map() && !is_empty()) {
    fail(fmt::format("{} must hold `key: value` pairs", m_key.empty() ? "the file" : "`" + m_key + "`"),
         is_list() || !has_text(text(), ":") ? "write it like `{KEY: VALUE, KEY: VALUE}`"
                                             : "write a colon and a space after each key");
  }
  std::vector<Entry> own;
  std::vector<Entry> merged;
  std::map<std::string, int> first_lines;
  for (const auto& pair : *m_value) {
    const int line = pair.first.Mark().line + 1;
    const auto name = Node(m_document, pair.first, m_key + " (a key)", line).text();
    const Node value(m_document, pair.second, m_key.empty() ? name : m_key + "." + name, line);
    if (m_value->Style() == YAML::EmitterStyle::Flow && lacks_colon(pair.first, pair.second, m_document->text)) {
      value.fail(fmt::format("`{}` stands in braces with no value, so YAML takes it for a key", name),
                 "put a value that holds a comma in quotes, and write a colon and a space after each key");
    }
    if (pair.second.IsNull() && is_whole_pair(pair.first, m_document->text)) {
      fail_at_misspelt_pair(m_document->label, line, name);
    }
    if (name == "<<") {
      for (const auto& source : value.items()) {
        append(merged, source.entries());
      }
    } else if (const auto [first, is_first] = first_lines.emplace(name, line); !is_first) {
      value.fail(fmt::format("`{}` is given twice; the first is at line {}", value.key(), first->second),
                 "keep one of them");
    } else {
      own.push_back({name, value});
    }
  }
  for (const auto& entry : merged) {
    if (first_lines.emplace(entry.name, 0).second) {
      own.push_back(entry);
    }
  }
  return own;
}

void Node::read(const std::vector<Field>& fields) const {
  if (!m_key.empty() && !is_map() && !is_empty()) {
    fail(fmt::format("`{}` must hold `key: value` pairs", m_key),
         "write a colon and a space after each key; the keys here are " + join(names_of(fields), ", "));
  }
  Strings seen;
  for (const auto& [name, value] : entries()) {
    const auto* field = find_named(fields, replace_all(to_lower(name), "-", "_"));
    if (field == nullptr) {
      const auto known = names_of(fields);
      value.fail(fmt::format("unknown key `{}`", value.key()),
                 suggest(name, known, "the keys here are " + join(known, ", ")));
    }
    if (contains(seen, field->name)) {
      value.fail(fmt::format("`{}` is given twice", value.key()), "keep one of them");
    }
    seen.push_back(field->name);
    if (!value.is_null()) {
      field->read(value);
    }
  }
}

std::optional<bool> Node::as_boolean() const {
  const auto word = m_value->IsScalar() ? to_lower(text()) : "";
  if (contains(Strings{"yes", "y", "true", "on", "1"}, word)) {
    return true;
  }
  return contains(Strings{"no", "n", "false", "off", "0"}, word) ? std::optional(false) : std::nullopt;
}

int Node::integer(int least, int most) const {
  const auto number = parse_integer(text());
  if (!number || *number < least || *number > most) {
    fail(fmt::format("`{}` cannot be `{}`", m_key, text()),
         fmt::format("give a whole number from {} to {}", least, most));
  }
  return static_cast<int>(*number);
}

fs::path Node::path() const {
  fs::path path;
  located(*this, [&] { path = typed_path(text(), directory()); });
  return path;
}

const fs::path& Node::directory() const { return m_document->directory; }

void Node::fail(const std::string& problem, const std::string& hint) const { fail_at(file(), m_line, problem, hint); }

const std::string& Node::file() const { return m_document->label; }

std::string Node::origin() const { return fmt::format("{}:{}", m_document->label, m_line); }

void located(const Node& node, const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    const auto& problem = error.diagnostic();
    if (problem.id == "bad-profile") {
      throw;
    }
    node.fail(problem.message, problem.hint);
  }
}

void from_node(const Node& node, std::string& text) { text = node.text(); }

void from_node(const Node& node, bool& flag) {
  const auto value = node.as_boolean();
  if (!value) {
    node.fail(fmt::format("`{}` cannot be `{}`", node.key(), node.text()), "write `true` or `false`");
  }
  flag = *value;
}

void from_node(const Node& node, int& number) { number = node.integer(0, INT_MAX); }

void from_node(const Node& node, fs::path& path) { path = node.path(); }

void from_node(const Node& node, Severity& severity) {
  for (const auto known : {Severity::notice, Severity::warning, Severity::error}) {
    if (name_of(known) == node.text()) {
      severity = known;
      return;
    }
  }
  node.fail(fmt::format("unknown severity `{}`", node.text()), "write notice, warning or error");
}

void from_node(const Node& node, Version& version) {
  const auto parsed = Version::parse(node.text());
  if (!parsed) {
    node.fail(fmt::format("`{}` is not a version", node.text()), "write it like 5.0.7");
  }
  version = *parsed;
}

void from_node(const Node& node, VersionRange& range) {
  const auto parsed = VersionRange::parse(node.text());
  if (!parsed) {
    node.fail(fmt::format("`{}` is not a range of versions", node.text()),
              R"(write it like "<5", "4.1" or ">=4.0.6 <5")");
  }
  range = *parsed;
}

void from_node(const Node& node, Pattern& pattern) {
  located(node, [&] { pattern = Pattern(node.text()); });
}

} // namespace ompiup::yaml
