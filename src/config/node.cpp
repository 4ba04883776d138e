#include "config/node.hpp"

#include "base/error.hpp"
#include "base/quote.hpp"
#include "os/environment.hpp"

#include <climits>
#include <yaml-cpp/yaml.h>

namespace ompiup::config {

struct Node::Document {
  std::string label;
  fs::path directory;
  mutable std::size_t values_read = 0;
};

namespace {

constexpr std::size_t k_max_values = 1'000'000; // aliases can make a small file endless

[[noreturn]] void fail_at(const std::string& origin, const std::string& problem, const std::string& hint) {
  throw Error(ExitCode::usage, "bad-profile", fmt::format("{}: {}", origin, problem), hint);
}

// yaml-cpp reads these in surprising ways, or complains about another line.
void refuse_false_spaces(const std::string& text, const std::string& label) {
  static const Pattern k_tab_indent(R"(^ *\t[ \t]*[^\s#])");
  static const Pattern k_no_break_space(R"(^[^#"']*\xc2\xa0)");
  if (!has_text(text, "\t") && !has_text(text, "\xc2\xa0")) {
    return;
  }
  int number = 1;
  for (std::size_t start = 0; start < text.size(); ++number) {
    const auto stop = std::min(text.find('\n', start), text.size());
    const auto line = std::string_view(text).substr(start, stop - start);
    if (k_tab_indent.found_in(line)) {
      fail_at(fmt::format("{}:{}", label, number), "this line is indented with a tab", "YAML is indented with spaces");
    }
    if (k_no_break_space.found_in(line)) {
      fail_at(fmt::format("{}:{}", label, number),
              "this line holds a no-break space, as text copied from a web page may", "retype its spaces");
    }
    start = stop + 1;
  }
}

std::string expand_variables(const Node& node, const std::string& text) {
  static const Pattern k_variable(R"((?s)([^$]*)\$(?:\{(\w+)\}|([A-Za-z_]\w*))(.*))");
  const auto parts = k_variable.parse(text);
  if (!parts) {
    return text;
  }
  const auto name = (*parts)[1] + (*parts)[2];
  const auto value = os::Environment::current().get(name);
  if (value.empty()) {
    node.fail(fmt::format("`{}` uses ${}, which is not set", node.key(), name), "set it, or write the path out");
  }
  return parts->front() + value + expand_variables(node, parts->back());
}

} // namespace

Node::Node(std::shared_ptr<const Document> document, const YAML::Node& value, std::string key, int line)
    : m_document(std::move(document)), m_value(std::make_shared<const YAML::Node>(value)), m_key(std::move(key)),
      m_line(line) {
  if (++m_document->values_read > k_max_values || std::ranges::count(m_key, '.') > 32) {
    fail("aliases expand to too many values", "remove the alias that refers to itself or multiplies");
  }
}

Node Node::parse(const std::string& text, const std::string& label, const fs::path& directory) {
  // YAML lets a lone carriage return end a line, but yaml-cpp does not.
  const auto source = has_text(text, "\n") ? text : replace_all(text, "\r", "\n");
  refuse_false_spaces(source, label);
  try {
    auto documents = YAML::LoadAll(source);
    std::vector<YAML::Node> filled;
    std::ranges::copy_if(documents, std::back_inserter(filled), [](const YAML::Node& node) { return !node.IsNull(); });
    if (filled.size() > 1) {
      fail_at(fmt::format("{}:{}", label, filled[1].Mark().line + 1), "a second YAML document starts here",
              "remove the `---` above this line");
    }
    return {std::make_shared<const Document>(Document{.label = label, .directory = directory}),
            filled.empty() ? YAML::Node() : filled.front(), "", 1};
  } catch (const YAML::Exception& error) {
    fail_at(fmt::format("{}:{}", label, error.mark.line + 1), "this is not valid YAML: " + error.msg,
            "check the indentation, and quote any value that holds `: ` or starts with a symbol");
  }
}

bool Node::is_null() const { return m_value->IsNull(); }

bool Node::is_map() const { return m_value->IsMap(); }

std::string Node::text() const {
  if (!m_value->IsScalar()) {
    fail(fmt::format("`{}` must be a single value", m_key), "put the value in quotes if it holds `: `, `{` or `[`");
  }
  const auto& text = m_value->Scalar();
  if (text.starts_with("“") || text.starts_with("‘") || text.starts_with("„")) {
    fail(fmt::format("`{}` is in curly quotes", m_key), "retype them as straight quotes");
  }
  if (const auto& tag = m_value->Tag(); tag.size() > 1 && tag.starts_with('!')) {
    fail(fmt::format("YAML reads `{}` as a tag", tag), "put the value in quotes");
  }
  return text;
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
  if (!m_value->IsSequence()) {
    return is_null() ? std::vector<Node>{} : std::vector{*this};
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
  if (!is_map() && !is_null()) {
    fail(fmt::format("{} must hold `key: value` pairs", m_key.empty() ? "the file" : "`" + m_key + "`"),
         "write a colon and a space after each key");
  }
  std::vector<Entry> own;
  std::vector<Entry> merged;
  for (const auto& pair : *m_value) {
    const int line = pair.first.Mark().line + 1;
    const auto name = Node(m_document, pair.first, m_key + " (a key)", line).text();
    const Node value(m_document, pair.second, m_key.empty() ? name : m_key + "." + name, line);
    if (name == "<<") {
      for (const auto& source : value.items()) {
        append(merged, source.entries());
      }
    } else if (const auto* first = find_named(own, name)) {
      value.fail(fmt::format("`{}` is given twice; the first is at line {}", value.key(), first->value.m_line),
                 "keep one of them");
    } else {
      own.push_back({name, value});
    }
  }
  for (const auto& entry : merged) {
    if (find_named(own, entry.name) == nullptr) {
      own.push_back(entry);
    }
  }
  return own;
}

void Node::read(const std::vector<Field>& fields) const {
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
  auto written = expand_variables(*this, text());
  if (written.empty()) {
    fail(fmt::format("`{}` is an empty path", m_key), "give a path, or remove the key");
  }
  if (written == "~" || written.starts_with("~/")) {
    written.replace(0, 1, os::Environment::current().home().string());
  }
  return normal_path(written, m_document->directory);
}

const std::string& Node::file() const { return m_document->label; }

std::string Node::origin() const { return fmt::format("{}:{}", m_document->label, m_line); }

void Node::fail(const std::string& problem, const std::string& hint) const { fail_at(origin(), problem, hint); }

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

void from_node(const Node& node, Pattern& pattern) { pattern = Pattern(node.text()); }

} // namespace ompiup::config
