#include "modules/undo.hpp"

#include "base/json.hpp"
#include "os/hash.hpp"
#include "tree/stored_json.hpp"

namespace ompiup::modules {
namespace {

constexpr const char* k_undo_variable = "OMPIUP_ENV";

// A digest keeps the variable short. It only has to show whether someone has set another value.
std::string mark_of(const os::Environment& environment, const std::string& name) {
  return os::sha256(environment.get(name)).substr(0, 8);
}

std::string without_entry(const std::string& list, const std::string& entry) {
  auto padded = ":" + list + ":";
  if (const auto at = padded.find(":" + entry + ":"); at != std::string::npos) {
    padded.erase(at, entry.size() + 1);
  }
  return padded.size() <= 2 ? "" : padded.substr(1, padded.size() - 2);
}

void remove_entries(os::Environment& environment, const std::string& name, const std::string& entries) {
  auto list = environment.get(name);
  for (const auto& entry : split(entries, ":")) {
    list = without_entry(list, entry);
  }
  if (list.empty()) {
    environment.unset(name);
  } else {
    environment.set(name, list);
  }
}

void undo(os::Environment& environment, const Json& note) {
  for (const auto& path : note.at("prepended")) {
    remove_entries(environment, path.at(0), tree::from_stored_name(path.at(1)).string());
  }
  for (const auto& [name, change] : note.at("changed").items()) {
    if (mark_of(environment, name) != change.at(0).get<std::string>()) {
      continue;
    }
    if (change.size() > 1) {
      environment.set(name, tree::from_stored_name(change.at(1)).string());
    } else {
      environment.unset(name);
    }
  }
}

} // namespace

void make_undoable(Usage& usage, const os::Environment& before) {
  Json note{{"format", 1}, {"prepended", Json::array()}, {"changed", Json::object()}};
  for (const auto& path : usage.paths) {
    note["prepended"].push_back(Json::array({path.name, tree::to_stored_name(path.value)}));
  }
  auto after = before;
  Usage{.inherited = usage.inherited, .variables = usage.variables, .unset = usage.unset}.apply_to(after);
  for (const auto& name : keys_of(after.variables())) {
    if (!before.variables().contains(name)) {
      note["changed"][name] = Json::array({mark_of(after, name)});
    }
  }
  for (const auto& [name, value] : before.variables()) {
    if (after.get(name) != value) {
      note["changed"][name] = Json::array({mark_of(after, name), tree::to_stored_name(value)});
    }
  }
  usage.variables.push_back({.name = k_undo_variable, .value = note.dump(-1, ' ', true)});
}

os::Environment without_usage(const os::Environment& environment) {
  auto undone = environment;
  try {
    undo(undone, Json::parse(environment.get(k_undo_variable)));
  } catch (const Json::exception&) {
    undone = environment; // it is unset or was mangled, so nothing is known that could be undone
  }
  undone.unset(k_undo_variable);
  return undone;
}

void start_by_undoing(Usage& usage, const os::Environment& environment) {
  const auto undone = without_usage(environment);
  const auto is_settled = [&](const std::string& name) {
    return !is_variable_name(name) || contains(usage.unset, name) || find_named(usage.inherited, name) != nullptr ||
           find_named(usage.variables, name) != nullptr;
  };
  for (const auto& name : keys_of(environment.variables())) {
    if (!undone.variables().contains(name) && !is_settled(name)) {
      usage.unset.push_back(name);
    }
  }
  for (const auto& [name, value] : undone.variables()) {
    if (environment.get(name) != value && !is_settled(name)) {
      usage.inherited.push_back({.name = name, .value = value});
    }
  }
}

} // namespace ompiup::modules
