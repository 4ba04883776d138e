#include "recipe/overlay.hpp"

namespace ompiup::recipe {
namespace {

// A list of the recipe itself is added to. A list inside one entry, such as a rule's `configure`, is replaced.
enum class Place { recipe, entry };

yaml::Node overlay_at(Place place, const yaml::Node& base, const yaml::Node& changes);

yaml::Node overlay_map(Place place, const yaml::Node& base, const yaml::Node& changes) {
  auto entries = base.entries();
  for (const auto& change : changes.entries()) {
    auto* existing = find_named(entries, change.name);
    // Half of one condition and half of another would mean something that nobody wrote.
    const bool is_condition = change.name == "when" || change.name == "requires";
    if (change.value.is_null()) {
      std::erase_if(entries, [&](const yaml::Node::Entry& entry) { return entry.name == change.name; });
    } else if (existing == nullptr) {
      entries.push_back(change);
    } else {
      existing->value = is_condition ? change.value : overlay_at(place, existing->value, change.value);
    }
  }
  return changes.with_entries(entries);
}

[[noreturn]] void refuse_unknown_id(const std::vector<yaml::Node>& entries, const std::string& id,
                                    const yaml::Node& where) {
  Strings ids;
  std::ranges::transform(entries, std::back_inserter(ids), id_of);
  where.fail(fmt::format("this recipe has no entry `{}`", id), suggest(id, ids, "name one of its entries"));
}

void change_entries(std::vector<yaml::Node>& entries, const yaml::Node& change) {
  const auto id = id_of(change);
  if (id.empty()) {
    change.fail("this entry has no `id` or `name`", "say which entry it adds or changes, as the built-in ones do");
  }
  auto keys = change.entries();
  bool enabled = true;
  if (const auto* flag = find_named(keys, "enabled")) {
    from_node(flag->value, enabled);
  }
  auto place = entries.end();
  if (const auto* before = find_named(keys, "before")) {
    place = std::ranges::find(entries, before->value.text(), id_of);
    if (place == entries.end()) {
      refuse_unknown_id(entries, before->value.text(), before->value);
    }
  }
  std::erase_if(keys, [](const yaml::Node::Entry& key) { return key.name == "enabled" || key.name == "before"; });
  const auto has_id = [&](const yaml::Node& entry) { return id_of(entry) == id; };
  const bool is_known = std::ranges::any_of(entries, has_id);
  if (!enabled && !is_known && keys.size() == 1) {
    refuse_unknown_id(entries, id, change);
  }
  if (!enabled) {
    std::erase_if(entries, has_id);
  } else if (!is_known) {
    entries.insert(place, change.with_entries(keys));
  } else {
    for (auto& entry : entries) {
      if (has_id(entry)) {
        entry = overlay_map(Place::entry, entry, change.with_entries(keys));
      }
    }
  }
}

yaml::Node overlay_list(const yaml::Node& base, const yaml::Node& changes) {
  auto items = base.items();
  const bool has_ids = !items.empty() && !id_of(items.front()).empty();
  for (const auto& change : changes.items()) {
    if (has_ids || !id_of(change).empty()) {
      change_entries(items, change);
    } else {
      items.push_back(change);
    }
  }
  return base.with_items(items);
}

yaml::Node overlay_at(Place place, const yaml::Node& base, const yaml::Node& changes) {
  if (base.is_map()) {
    return overlay_map(place, base, changes);
  }
  return base.is_list() && place == Place::recipe ? overlay_list(base, changes) : changes;
}

} // namespace

std::string id_of(const yaml::Node& entry) {
  if (!entry.is_map()) {
    return "";
  }
  for (const auto& [key, value] : entry.entries()) {
    if (key == "id" || key == "name") {
      return value.text();
    }
  }
  return "";
}

yaml::Node overlay(const yaml::Node& recipe, const yaml::Node& changes) {
  return changes.is_empty() ? recipe : overlay_at(Place::recipe, recipe, changes);
}

} // namespace ompiup::recipe
