#pragma once

#include "base/finding.hpp"
#include "base/path.hpp"
#include "base/pattern.hpp"
#include "base/version.hpp"

#include <functional>
#include <map>
#include <memory>

namespace YAML {
class Node;
}

namespace ompiup::yaml {

class Node;

// One key of a map, and what to do with its value: store it in a variable, or hand it to a function.
struct Field {
  std::string name;
  std::function<void(const Node&)> read;

  template <typename Target> Field(std::string key, Target&& target) : name(std::move(key)) {
    if constexpr (std::is_invocable_v<Target, const Node&>) {
      read = std::forward<Target>(target);
    } else {
      read = [&target](const Node& node) { from_node(node, target); };
    }
  }
};

// A value in a YAML file that knows where it stands, so that every complaint names the file and line.
// Scalars stay text until asked for, so `4.10` is never a number.
class Node {
public:
  struct Entry;

  // Relative paths in the text are taken from `directory`.
  static Node parse(const std::string& text, const std::string& label, const fs::path& directory = {});

  bool is_null() const;
  bool is_empty() const; // null, `""`, `[]` or `{}`
  bool is_quoted() const;
  bool is_map() const;
  bool is_list() const;
  std::string text() const;
  std::string joined(std::string_view separator) const; // the items of a list
  std::string one_line() const;                         // any value, as YAML
  std::vector<Node> items() const;                      // a single value counts as a list of one
  std::vector<Entry> entries() const;
  // A map or a list that stands in this node's place, and holds values from any files.
  Node with_entries(std::vector<Entry> entries) const;
  Node with_items(std::vector<Node> items) const;

  // Keys ignore case. An unknown key is an error, and an empty value is skipped.
  void read(const std::vector<Field>& fields) const;

  std::optional<bool> as_boolean() const;
  int integer(int least, int most) const;
  // With `~` and variables expanded, and made absolute.
  fs::path path() const;

  const std::string& key() const { return m_key; }
  const std::string& file() const;
  const fs::path& directory() const;
  std::string origin() const; // "FILE:LINE"
  [[noreturn]] void fail(const std::string& problem, const std::string& hint) const;

private:
  struct Document;

  Node(std::shared_ptr<const Document> document, const YAML::Node& value, std::string key, int line);

  std::shared_ptr<const Document> m_document;
  std::shared_ptr<const YAML::Node> m_value;
  // Either one stands in for m_value.
  std::shared_ptr<const std::vector<Entry>> m_entries;
  std::shared_ptr<const std::vector<Node>> m_items;
  std::string m_key;
  int m_line = 0;
};

struct Node::Entry {
  std::string name;
  Node value;
};

// Gives an Error that knows no file the place of `node`.
void located(const Node& node, const std::function<void()>& action);

void from_node(const Node& node, std::string& text);
void from_node(const Node& node, bool& flag);
void from_node(const Node& node, int& number);
void from_node(const Node& node, fs::path& path);
void from_node(const Node& node, Severity& severity);
void from_node(const Node& node, Version& version);
void from_node(const Node& node, VersionRange& range);
void from_node(const Node& node, Pattern& pattern);

template <typename Item> void from_node(const Node& node, std::optional<Item>& item) {
  from_node(node, item.emplace());
}

// Replaces the list.
template <typename Item> void from_node(const Node& node, std::vector<Item>& items) {
  items.clear();
  for (const auto& item : node.items()) {
    from_node(item, items.emplace_back());
  }
}

// Merges into the map. An empty value removes its key.
template <typename Item> void from_node(const Node& node, std::map<std::string, Item>& items) {
  for (const auto& [name, value] : node.entries()) {
    if (value.is_null()) {
      items.erase(name);
    } else {
      from_node(value, items[name]);
    }
  }
}

} // namespace ompiup::yaml
